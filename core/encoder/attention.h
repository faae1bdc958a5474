#pragma once

#include <cstddef>

#include "core/base/aligned_vector.h"

namespace dyad {

/// Self-attention among the tokens of one text. One for each thread.
class Attention {
 public:
  Attention(size_t width, size_t heads);

  /// `projected` has each token's query, key and value in turn, and `mixed` gets its result; all are padded widths.
  void apply(const float* projected, size_t tokens, float* mixed);

 private:
  void apply_head(const float* projected, size_t tokens, float* mixed);

  size_t stride_;
  size_t heads_;
  size_t head_width_;
  /// Of one head: the keys with a column for each token, and the rest with a row for each.
  AlignedVector<float> keys_;
  AlignedVector<float> values_;
  AlignedVector<float> weights_;
  std::vector<float> totals_;
  AlignedVector<float> sums_;
};

}  // namespace dyad
