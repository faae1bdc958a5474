#include "baselines/liblinear/crammer_singer.h"

#include <climits>

#include "baselines/joined_vectors.h"
#include "baselines/svm_options.h"
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/base/strings.h"
#include "core/linear/liblinear.h"
#include "core/model/linear_model.h"

namespace dyad {
namespace {

SparseRows solve(const TrainingJob& job, const SparseRows& rows, bool& converged) {
  const Progress progress(job.observer, "solving", 0);
  const liblinear::Solution solution = liblinear::Problem(rows, 0).solve_crammer_singer(
      job.data.labels.span(),
      {liblinear::crammer_singer, job.options.real("C"), job.options.real("tolerance"), job.seed});
  converged = !solution.reached_iteration_cap;
  const size_t classes = job.data.class_count;
  return transpose(build_rows<float>(rows.columns, classes, 1024, [&](size_t term, auto& builder) {
    for (uint32_t label = 0; label < classes; ++label) {
      // What is smaller is rounding left by updates that cancelled.
      const double weight = solution.weights[term * classes + label];
      if (std::abs(weight) > 1e-14) builder.add(label, static_cast<float>(weight));
    }
  }));
}

double total_loss(const InvertedIndex& weights, const SparseRows& rows, const Array<uint32_t>& labels) {
  std::vector<double> losses(rows.size());
  PerThread<SearchScratch> scratch;
  parallel_for(rows.size(), 256, [&](size_t row) {
    for (const Scored& best : weights.search(rows[row], 2, scratch.local())) {
      if (best.label == labels[row]) continue;
      losses[row] = std::max(losses[row], 1.0 + best.score - scratch.local().scores[labels[row]]);
    }
  });
  return std::accumulate(losses.begin(), losses.end(), 0.0);
}

std::unique_ptr<Model> train(const TrainingJob& job) {
  const Dataset& data = job.data;
  require_room_for_crammer_singer(data.size(), data.term_count(), data.class_count, data.rows.ids.size());
  const Weighting weighting = svm_weighting(job);
  const SparseRows rows = weighting.apply(data.rows);
  bool converged = true;
  const SparseRows weights = solve(job, rows, converged);
  if (!converged) job.observer.warn("LIBLINEAR stopped at its iteration cap; scale the values or lower C");

  InvertedIndex index(weights);
  const double objective = squared_length({weights.ids.span(), weights.values.span()}) / 2 +
                           job.options.real("C") * total_loss(index, rows, data.labels);
  Facts facts = {
      {"objective", objective}, {"converged", converged}, {"weights", static_cast<int64_t>(weights.ids.size())}};
  return std::make_unique<LinearModel>(weighting, std::move(index), Array<float>(), std::move(facts));
}

Method on_sparse_rows() {
  return {"crammer-singer",
          "the multi-class SVM of Crammer and Singer, by LIBLINEAR's solver 4; needs 8dK + 12mK bytes",
          svm_options({OptionSpec::real("tolerance", 0.1, 1e-12, 1e3, "as liblinear-train -e")}),
          false,
          train,
          LinearModel::load};
}

}  // namespace

void require_room_for_crammer_singer(uint64_t rows, uint64_t terms, uint64_t classes, uint64_t entries) {
  const double weights = static_cast<double>(terms) * static_cast<double>(classes);
  const double duals = static_cast<double>(rows) * static_cast<double>(classes);
  const double bytes = 8 * weights + 12 * duals +
                       liblinear::Problem::bytes_needed(static_cast<double>(rows), static_cast<double>(entries));
  const char* advice = "lp-svm with p=2 solves the same problem in far less";
  if (std::max(weights, duals) >= INT_MAX) {
    const auto needed = static_cast<uint64_t>(std::min(bytes, 0x1p63));
    throw TooLargeError(
        fmt::format("crammer-singer needs {} of memory, and {} times classes overflows LIBLINEAR's int; {}",
                    format_bytes(needed), weights >= duals ? "terms" : "rows", advice),
        needed);
  }
  require_memory(bytes, "crammer-singer", advice);
}

Method crammer_singer_method() { return also_on_vectors<on_sparse_rows>(); }

}  // namespace dyad
