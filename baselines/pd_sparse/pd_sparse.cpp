#include "baselines/pd_sparse/pd_sparse.h"

#include "baselines/pd_sparse/solver.h"
#include "baselines/svm_options.h"
#include "core/data/splits.h"
#include "core/model/linear_model.h"

namespace dyad {
namespace {

/// With fewer rows to judge by, stopping early would be a matter of chance.
constexpr size_t fewest_held_out = 100;

/// The passes after which held-out rows fare best.
int64_t choose_passes(const TrainingJob& job, const Dataset& data) {
  const int64_t most = job.options.integer("max_passes");
  const int64_t patience = job.options.integer("patience");
  const std::vector<bool> is_held = stratified_holdout(data.labels.span(), data.class_count, 0.1, job.seed);
  std::vector<uint32_t> fitted;
  std::vector<uint32_t> held;
  for (uint32_t row = 0; row < data.size(); ++row) (is_held[row] ? held : fitted).push_back(row);
  if (patience == 0 || held.size() < fewest_held_out) return most;

  pd::Solver solver(data, job.options.real("C"), job.options.real("lambda"), job.seed);
  Progress progress(job.observer, "finding when to stop", most);
  int64_t best = 1;
  size_t most_right = 0;
  for (int64_t pass = 1; pass <= std::min(most, best + patience); ++pass, progress.advance()) {
    solver.pass(fitted);
    const size_t right = solver.count_right(held);
    if (right > most_right) best = pass;
    most_right = std::max(most_right, right);
  }
  return best;
}

std::unique_ptr<Model> train(const TrainingJob& job) {
  const Weighting weighting = svm_weighting(job);
  const Dataset data{weighting.apply(job.data.rows), job.data.labels, job.data.class_count};
  const int64_t passes = choose_passes(job, data);
  pd::Solver solver(data, job.options.real("C"), job.options.real("lambda"), job.seed);
  std::vector<uint32_t> rows(data.size());
  std::iota(rows.begin(), rows.end(), 0);
  Progress progress(job.observer, "fitting", passes);
  for (int64_t pass = 0; pass < passes; ++pass, progress.advance()) solver.pass(rows);
  const SparseRows weights = solver.weights().by_class();
  return std::make_unique<LinearModel>(
      weighting, InvertedIndex(weights), Array<float>(),
      Facts{{"passes_taken", passes}, {"weights", static_cast<int64_t>(weights.ids.size())}});
}

}  // namespace

Method pd_sparse_method() {
  return {"pd-sparse",
          "our PD-Sparse: the max-margin loss with L1 and L2 penalties, solved on active sets",
          svm_options({OptionSpec::real("lambda", 0.1, 0, 1e9, "the weight of the L1 penalty"),
                       OptionSpec::integer("max_passes", 50, 1, 100'000, "the most passes over the rows"),
                       OptionSpec::integer(
                           "patience", 3, 0, 100'000,
                           "stop after this many passes without a gain on held-out rows; 0 never stops early")}),
          false,
          train,
          LinearModel::load};
}

}  // namespace dyad
