#pragma once

#include "baselines/lp_svm/row_problem.h"
#include "baselines/pd_sparse/thresholded_weights.h"
#include "core/base/random.h"
#include "core/index/top_selector.h"

namespace dyad::pd {

/// Fully corrective block-coordinate Frank-Wolfe on the dual of
/// λ Σ ‖w_j‖₁ + ½ Σ ‖w_j‖² + C Σ max(0, 1 - margin_i).
class Solver {
 public:
  Solver(const Dataset& data, double cost, double lambda, uint64_t seed);

  /// Visits these rows once, in a new random order.
  void pass(std::vector<uint32_t>& rows);
  size_t count_right(std::span<const uint32_t> rows);
  const ThresholdedWeights& weights() const { return weights_; }

 private:
  struct Active {
    uint32_t label;
    float alpha;
  };
  struct Scratch {
    std::vector<float> scores;
    TopSelector selector = {};
  };

  uint32_t most_violating(uint32_t row, uint64_t draw);
  void correct(uint32_t row, uint32_t newcomer);

  const Dataset& data_;
  double cost_;
  Random random_;
  ThresholdedWeights weights_;
  /// Each row's classes with a non-zero α; its own is first, and always there.
  std::vector<std::vector<Active>> active_;
  std::vector<lp::Variable> variables_;
  PerThread<Scratch> scratch_;
};

}  // namespace dyad::pd
