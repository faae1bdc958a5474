#include "baselines/lp_svm/lp_svm.h"

#include <fmt/core.h>

#include <cmath>

#include "baselines/joined_vectors.h"
#include "baselines/lp_svm/solver.h"
#include "baselines/svm_options.h"
#include "core/model/linear_model.h"

namespace dyad {
namespace {

std::unique_ptr<Model> train(const TrainingJob& job) {
  const Options& options = job.options;
  const Weighting weighting = svm_weighting(job);
  lp::Parameters parameters{options.real("p"), options.real("C"), options.real("tolerance"),
                            static_cast<size_t>(options.integer("max_rounds")), job.seed};
  double done = 0;
  parameters.on_round = [&](double gap) {
    // The gap falls about geometrically, so its logarithm measures progress.
    done = std::clamp(std::log(gap) / std::log(parameters.tolerance), done, 1.0);
    job.observer.progress("solving", static_cast<uint64_t>(1000 * done), 1000);
  };
  lp::Solution solution =
      lp::solve({weighting.apply(job.data.rows), job.data.labels, job.data.class_count}, parameters);
  const double gap = solution.objectives.relative_gap();
  if (!solution.converged) {
    job.observer.warn(
        fmt::format("lp-svm stopped at its iteration cap of {} rounds with a duality gap of {:.2g}; "
                    "raise max_rounds or tolerance",
                    solution.rounds, gap));
  }
  Facts facts = {{"objective", solution.objectives.primal},
                 {"dual_objective", solution.objectives.dual},
                 {"duality_gap", gap},
                 {"rounds", static_cast<int64_t>(solution.rounds)},
                 {"converged", solution.converged},
                 {"weights", static_cast<int64_t>(solution.weights.ids.size())},
                 {"beta", std::move(solution.beta)}};
  return std::make_unique<LinearModel>(weighting, InvertedIndex::of_postings(solution.weights), Array<float>(),
                                       std::move(facts));
}

Method on_sparse_rows() {
  return {"lp-svm",
          "the lp-norm multi-class SVM of Lei et al. (2015), by our own solver",
          svm_options({
              OptionSpec::real("p", 1.5, 1, 2, "the norm over the classes' weight lengths; 2 is Crammer-Singer"),
              OptionSpec::real("tolerance", 1e-3, 1e-6, 0.5, "stop at this relative duality gap"),
              OptionSpec::integer("max_rounds", 1000, 1, 1'000'000'000, "the cap on passes over all classes"),
          }),
          false,
          train,
          LinearModel::load};
}

}  // namespace

Method lp_svm_method() { return also_on_vectors<on_sparse_rows>(); }

}  // namespace dyad
