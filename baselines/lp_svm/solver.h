#pragma once

#include <functional>
#include <vector>

#include "core/data/dataset.h"

namespace dyad::lp {

struct Objectives {
  double primal = 0;
  double dual = 0;

  double relative_gap() const { return primal > 0 ? std::max(0.0, primal - dual) / primal : 0; }
};

struct Parameters {
  double p = 2;
  double cost = 1;
  double tolerance = 1e-3;
  size_t max_rounds = 1000;
  uint64_t seed = 0;
  /// Called after each round with an estimate of the relative gap.
  std::function<void(double)> on_round = [](double) {};
};

struct Solution {
  /// One row a term.
  SparseRows weights;
  std::vector<double> beta;
  Objectives objectives;
  size_t rounds = 0;
  bool converged = false;
};

/// Solves the ℓp-norm multi-class SVM; docs/methods.md has the problem and the scheme.
Solution solve(const Dataset& data, const Parameters& parameters);

}  // namespace dyad::lp
