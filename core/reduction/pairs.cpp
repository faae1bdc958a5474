#include "core/reduction/pairs.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/memory.h"
#include "core/linear/liblinear.h"
#include "core/reduction/sampling.h"

namespace dyad {
namespace {

/// Divides each column by its standard deviation, and returns the factors used.
JointFeatures standardise(Pairs& pairs, PairScaling scaling) {
  JointFeatures sums{};
  JointFeatures squares{};
  for (size_t at = 0; at < pairs.differences.size(); ++at) {
    const double sign = scaling == PairScaling::before_sign ? pairs.targets[at / joint_feature_count] : 1;
    const double value = sign * pairs.differences[at];
    sums[at % joint_feature_count] += value;
    squares[at % joint_feature_count] += value * value;
  }
  JointFeatures factors{};
  const auto count = static_cast<double>(pairs.size());
  for (size_t column = 0; column < joint_feature_count; ++column) {
    const double mean_square = squares[column] / count;
    const double variance = mean_square - std::pow(sums[column] / count, 2);
    factors[column] = variance > 1e-12 * mean_square ? 1 / std::sqrt(variance) : 1;
  }
  for (size_t at = 0; at < pairs.differences.size(); ++at) {
    pairs.differences[at] = static_cast<float>(pairs.differences[at] * factors[at % joint_feature_count]);
  }
  return factors;
}

}  // namespace

Pairs make_pairs(const Dataset& data, const ClassIndex& index, const PairPlan& plan, const Observer& observer) {
  const size_t count = plan.rows.size() * plan.rivals;
  Pairs pairs{std::vector<float>(count * joint_feature_count), std::vector<double>(count)};
  PerThread<JointFeatureMaker> makers([&] { return JointFeatureMaker(index, plan.features); });
  PerThread<RivalSampler> samplers([&] { return RivalSampler(data.class_count); });
  Progress progress(observer, "making pairs", plan.rows.size());
  parallel_ranges(plan.rows.size(), 128, [&](size_t begin, size_t end) {
    JointFeatureMaker& maker = makers.local();
    for (size_t draw = begin; draw < end; ++draw) {
      const uint32_t own = data.labels[plan.rows[draw]];
      maker.set_document(data.rows[plan.rows[draw]]);
      const JointFeatures of_own = maker.against(own);
      Random random(plan.seed, draw);
      size_t pair = draw * plan.rivals;
      for (const uint32_t rival : samplers.local().draw(own, plan.rivals, random)) {
        const JointFeatures of_rival = maker.against(rival);
        const double sign = pairs.targets[pair] = rival < own ? -1 : 1;
        float* difference = &pairs.differences[pair++ * joint_feature_count];
        for (size_t column = 0; column < joint_feature_count; ++column) {
          difference[column] = static_cast<float>(sign * (of_own[column] - of_rival[column]));
        }
      }
    }
    progress.advance(end - begin);
  });
  return pairs;
}

JointFeatures fit_pair_scorer(Pairs pairs, double cost, const Observer& observer, PairScaling scaling) {
  if (pairs.size() == 0) return {};
  const Progress progress(observer, "fitting the scorer", 0);
  JointFeatures weights = standardise(pairs, scaling);
  const liblinear::Problem problem(pairs.differences, joint_feature_count);
  pairs.differences = {};
  const liblinear::Solution solution = problem.solve_binary(pairs.targets, {.cost = cost, .tolerance = 1e-4});
  if (solution.reached_iteration_cap) observer.warn("the scorer's SVM stopped at its iteration cap");
  for (size_t column = 0; column < joint_feature_count; ++column) weights[column] *= solution.weights[column];
  return weights;
}

void require_memory_for_pairs(double pairs) {
  constexpr double solver_bytes = 80;
  const double entries = pairs * joint_feature_count;
  require_memory(liblinear::Problem::bytes_needed(pairs, entries) + entries * sizeof(float) + pairs * solver_bytes,
                 fmt::format("a reduction to {:.0f} pairs", pairs), "sample fewer examples or rivals");
}

}  // namespace dyad
