#pragma once

#include <cstddef>

#include "core/base/aligned_vector.h"

namespace dyad {

/// Self-attention among the tokens of one text. One for each thread.
class Attention {
 public:
  Attention(size_t width, size_t heads);

  /// That of all heads, each padded.
  size_t width() const { return heads_ * head_width_; }

  /// `projected` has each token's query, key and value in turn, and `mixed` gets its result; each is width() long.
  void apply(const float* projected, size_t tokens, float* mixed);

 private:
  void apply_head(const float* projected, size_t tokens, float* mixed);

  size_t heads_;
  size_t head_width_;
  float scale_;
  /// Of one head: its keys with a column for each token, and the weights that some queries give them.
  AlignedVector<float> keys_;
  AlignedVector<float> weights_;
};

}  // namespace dyad
