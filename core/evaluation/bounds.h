#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/data/sparse.h"

// The generalisation bounds of Joshi et al. (2017) and Lei et al. (2015). docs/bounds.md states them.
namespace dyad {

struct BoundTerm {
  std::string name;
  double value;
};

struct Bound {
  std::string name;
  std::vector<BoundTerm> terms;

  double total() const;
};

/// An upper bound on the fractional Rademacher complexity of the 0/1 loss of linear scorers, where each group has
/// `group_size` pairs: Massart's lemma with Sauer's, and never more than the 1 that any such loss allows.
double rademacher_bound(double group_size, double dimension);

/// `loss` is the share of misordered pairs, and `complexity` stands for both ℜ and ℜ_r.
Bound full_reduction_bound(double loss, double complexity, double rows, double delta);

struct DoubleSample {
  /// For each class, its rows and the distinct ones that were drawn.
  std::span<const uint32_t> class_rows;
  std::span<const uint32_t> drawn_rows;
  double rivals;
  double loss;
  double complexity;
};

/// The plain bound and the one by variance.
std::vector<Bound> double_sampling_bounds(const DoubleSample& sample, double delta);

/// The bound on the Gaussian complexity of the ℓp ball of radius 1, for at least two classes.
double gaussian_complexity_bound(double p, double classes, double rows, double squared_lengths);

/// Draws of ‖Σ g_i x_i‖, for standard normal g_i. Every class's norm has this one distribution.
std::vector<double> draw_gaussian_norms(const SparseRows& rows, size_t count, uint64_t seed);

/// The Monte Carlo estimate of that complexity, taking each class's norm at random from `norms`.
double estimate_gaussian_complexity(double p, size_t classes, double rows, std::span<const double> norms,
                                    Random random);

}  // namespace dyad
