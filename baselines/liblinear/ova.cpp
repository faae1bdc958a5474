#include "baselines/liblinear/ova.h"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "baselines/joined_vectors.h"
#include "baselines/liblinear/worker_processes.h"
#include "baselines/svm_options.h"
#include "core/base/random.h"
#include "core/linear/liblinear.h"
#include "core/model/linear_model.h"

namespace dyad {
namespace {

struct Weight {
  uint32_t term;
  float value;
};

/// One class's result as plain bytes, so that it can come from a thread or from another process:
/// first {whether the solver reached its cap, the bias}, then the weights that survive pruning.
class ClassTrainer {
 public:
  ClassTrainer(const TrainingJob& job, const SparseRows& rows)
      : job_(job),
        members_(job.data),
        problem_(rows, job.options.real("bias")),
        solver_(std::stoi(job.options.text("solver"))) {}

  bool can_share_process() const { return !liblinear::uses_global_random(solver_); }

  std::string operator()(size_t label) const {
    const Options& options = job_.options;
    std::vector<double> targets(job_.data.size(), -1);
    for (const uint32_t row : members_[label]) targets[row] = 1;
    const liblinear::Solution solution = problem_.solve_binary(
        targets, {solver_, options.real("C"), options.real("tolerance"), Random(job_.seed, label).next()});

    const uint32_t terms = job_.data.term_count();
    const double bias = solution.weights.size() > terms ? solution.weights[terms] * options.real("bias") : 0;
    const double threshold = options.real("prune");
    std::vector<Weight> kept = {{solution.reached_iteration_cap ? 1U : 0U, static_cast<float>(bias)}};
    for (uint32_t term = 0; term < terms; ++term) {
      if (std::abs(solution.weights[term]) > threshold)
        kept.push_back({term, static_cast<float>(solution.weights[term])});
    }
    return {reinterpret_cast<const char*>(kept.data()), kept.size() * sizeof(Weight)};
  }

 private:
  const TrainingJob& job_;
  ClassMembers members_;
  liblinear::Problem problem_;
  int solver_;
};

Weight weight_at(const std::string& result, size_t index) {
  Weight weight{};
  std::memcpy(&weight, result.data() + index * sizeof weight, sizeof weight);
  return weight;
}

void train_classes(const TrainingJob& job, const Weighting& weighting,
                   const std::function<void(size_t, const std::string&)>& receive) {
  const ClassTrainer trainer(job, weighting.apply(job.data.rows));
  const size_t classes = job.data.class_count;
  if (!trainer.can_share_process() && thread_count() > 1) {
    return map_in_processes(classes, thread_count(), std::cref(trainer), receive);
  }
  std::vector<std::pair<size_t, std::string>> slots(4 * thread_count());
  size_t next = 0;
  run_pipeline(
      slots.size(), [&](size_t slot) { return (slots[slot].first = next++) < classes; },
      [&](size_t slot) { slots[slot].second = trainer(slots[slot].first); },
      [&](size_t slot) { receive(slots[slot].first, slots[slot].second); });
}

std::unique_ptr<Model> train(const TrainingJob& job) {
  const Weighting weighting = svm_weighting(job);
  SparseBuilder<float> weights;
  std::vector<float> biases;
  size_t capped = 0;
  Progress progress(job.observer, "training classes", job.data.class_count);
  train_classes(job, weighting, [&](size_t /*label*/, const std::string& result) {
    capped += weight_at(result, 0).term;
    biases.push_back(weight_at(result, 0).value);
    for (size_t index = 1; index < result.size() / sizeof(Weight); ++index) {
      const Weight weight = weight_at(result, index);
      weights.add(weight.term, weight.value);
    }
    weights.end_row();
    progress.advance();
  });
  if (capped > 0) {
    job.observer.warn(
        fmt::format("LIBLINEAR stopped at its iteration cap for {} of {} classes; scale the values, lower C "
                    "or set solver=2",
                    capped, biases.size()));
  }
  Facts facts = {{"weights", static_cast<int64_t>(weights.ids.size())}, {"converged", capped == 0}};
  return std::make_unique<LinearModel>(weighting, InvertedIndex(std::move(weights).build(job.data.term_count())),
                                       std::move(biases), std::move(facts));
}

Method on_sparse_rows() {
  return {"ova",
          "one-vs-all: a LIBLINEAR classifier for each class, kept as sparse weights",
          svm_options({
              OptionSpec::choice("solver", {"1", "0", "2", "3", "5", "6", "7"},
                                 "as liblinear-train -s: 1 and 2 squared hinge (dual, primal), 3 hinge, 7 and 0 "
                                 "logistic, 5 and 6 with L1"),
              OptionSpec::real("bias", 1, -1, 1e6, "the value of the bias feature; 0 or -1 for none"),
              OptionSpec::real("prune", 0.01, 0, 1e6, "drop weights of at most this size; 0 keeps all"),
              OptionSpec::real("tolerance", 0, 0, 1e3, "as liblinear-train -e; 0 for the solver's default"),
          }),
          false,
          train,
          LinearModel::load};
}

}  // namespace

Method ova_method() {
  Method method = also_on_vectors<on_sparse_rows>();
  method.takes_sets = true;
  return method;
}

}  // namespace dyad
