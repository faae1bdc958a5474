#pragma once

#include <span>
#include <vector>

namespace dyad::lp {

/// (Σ v^p)^(1/p) for v >= 0; the maximum if p is infinite.
double norm(std::span<const double> values, double p);

/// The β that turn the ℓp-norm regulariser into Σ ‖w_j‖² / (2 β_j), where w_j = β_j u_j.
/// The functions take ‖u_j‖² for every class.
class ClassWeights {
 public:
  ClassWeights(size_t classes, double p, double tolerance);

  /// The best β for the present w.
  void update(std::span<const double> squared_lengths);

  /// ½ (Σ ‖w_j‖^p)^(2/p), of the primal.
  double regulariser(std::span<const double> squared_lengths) const;
  /// ½ (Σ ‖u_j‖^p*)^(2/p*), of the dual.
  double conjugate(std::span<const double> squared_lengths) const;
  /// The part of the duality gap that is due to β, not to α.
  double gap(std::span<const double> squared_lengths) const;

  const std::vector<double>& values() const { return beta_; }

 private:
  std::vector<double> weight_lengths(std::span<const double> squared_lengths) const;

  double p_;
  std::vector<double> beta_;
  double floor_;
};

}  // namespace dyad::lp
