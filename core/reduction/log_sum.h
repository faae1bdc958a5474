#pragma once

#include <cmath>

namespace dyad {

/// Sums ln(1 + z) as the logarithm of a product, which takes one logarithm in all instead of one a term.
class LogSum {
 public:
  void add_log1p(double z) {
    product_ *= 1 + z;
    if (product_ > 1e150) {
      sum_ += std::log(product_);
      product_ = 1;
    }
  }

  double value() const { return sum_ + std::log(product_); }

 private:
  double product_ = 1;
  double sum_ = 0;
};

}  // namespace dyad
