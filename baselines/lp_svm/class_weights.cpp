#include "baselines/lp_svm/class_weights.h"

#include <algorithm>
#include <cmath>

namespace dyad::lp {

double norm(std::span<const double> values, double p) {
  const double largest = *std::max_element(values.begin(), values.end());
  if (largest <= 0 || std::isinf(p)) return largest;
  double sum = 0;
  // Scaled, because p* is huge when p is near 1.
  for (const double value : values) sum += std::pow(std::max(value, 0.0) / largest, p);
  return largest * std::pow(sum, 1 / p);
}

// A β of 0 could never grow again. The floor is too low to move the objective by the tolerance.
ClassWeights::ClassWeights(size_t classes, double p, double tolerance)
    : p_(p), beta_(classes, std::pow(static_cast<double>(classes), (p - 2) / p)), floor_(beta_[0] * tolerance / 100) {}

std::vector<double> ClassWeights::weight_lengths(std::span<const double> squared_lengths) const {
  std::vector<double> lengths = beta_;
  for (size_t label = 0; label < lengths.size(); ++label)
    lengths[label] *= std::sqrt(std::max(squared_lengths[label], 0.0));
  return lengths;
}

void ClassWeights::update(std::span<const double> squared_lengths) {
  const std::vector<double> lengths = weight_lengths(squared_lengths);
  const double total = norm(lengths, p_);
  if (total <= 0) return;
  for (size_t label = 0; label < lengths.size(); ++label) {
    beta_[label] = std::max(floor_, std::pow(lengths[label] / total, 2 - p_));
  }
}

double ClassWeights::regulariser(std::span<const double> squared_lengths) const {
  return std::pow(norm(weight_lengths(squared_lengths), p_), 2) / 2;
}

double ClassWeights::conjugate(std::span<const double> squared_lengths) const {
  return norm(squared_lengths, p_ == 1 ? INFINITY : p_ / (p_ - 1) / 2) / 2;
}

double ClassWeights::gap(std::span<const double> squared_lengths) const {
  double products = 0;
  for (size_t label = 0; label < beta_.size(); ++label) products += beta_[label] * squared_lengths[label];
  return regulariser(squared_lengths) + conjugate(squared_lengths) - products;
}

}  // namespace dyad::lp
