#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

// How much a rare label counts, by the model of Jain, Prabhu and Varma (KDD 2016).
namespace dyad {

/// Their A and B for data that gives no better ones.
inline constexpr double usual_propensity_exponent = 0.55;
inline constexpr double usual_propensity_offset = 1.5;

/// 1 + (ln m - 1) (B + 1)^A (n + B)^-A for a class with n of the m rows; never below 1.
double inverse_propensity(double class_rows, double rows, double a, double b);

/// Each class's, with the usual A and B.
class InversePropensities {
 public:
  InversePropensities(std::span<const uint32_t> class_sizes, uint64_t rows);

  /// A number beyond the classes stands for one with no training row.
  double operator[](uint32_t label) const { return values_[std::min<size_t>(label, values_.size() - 1)]; }

 private:
  std::vector<double> values_;
};

}  // namespace dyad
