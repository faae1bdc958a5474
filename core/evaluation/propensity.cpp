#include "core/evaluation/propensity.h"

#include <cmath>

namespace dyad {

double inverse_propensity(double class_rows, double rows, double a, double b) {
  return 1 + std::max(0.0, std::log(rows) - 1) * std::pow((b + 1) / (class_rows + b), a);
}

InversePropensities::InversePropensities(std::span<const uint32_t> class_sizes, uint64_t rows)
    : values_(class_sizes.begin(), class_sizes.end()) {
  values_.push_back(0);
  for (double& value : values_)
    value = inverse_propensity(value, static_cast<double>(rows), usual_propensity_exponent, usual_propensity_offset);
}

}  // namespace dyad
