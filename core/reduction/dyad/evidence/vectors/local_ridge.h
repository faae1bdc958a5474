#pragma once

#include "core/index/byte_vectors.h"

namespace dyad {

/// Kernel ridge regression on a query's nearest rows alone. Unlike a vote, it discounts a row that others already
/// speak for, and lets the rows of rivals count against a class. One for each thread.
class LocalRidge {
 public:
  /// `near` has rows of `vectors`, none of them zeros, and their cosines with the query. The result has each one's
  /// weight in the estimate for the query, and is valid until the next call.
  std::span<const float> weights(const ByteVectors& vectors, std::span<const Scored> near);

 private:
  void fill_kernel(const ByteVectors& vectors, std::span<const Scored> near);

  /// The rows at unit length, and the same with a column for each.
  std::vector<float> rows_;
  std::vector<float> columns_;
  /// Rows of `stride_`.
  std::vector<float> kernel_;
  size_t stride_ = 0;
  std::vector<float> weights_;
};

}  // namespace dyad
