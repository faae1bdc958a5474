#pragma once

#include <unordered_map>

#include "core/encoder/bert.h"

namespace dyad {

/// Spares most of the first layer's product for queries, keys and values. Its input is g (t + p) / σ + b, where t and p
/// are the centred rows of the token and of its position. So W g t and W g p serve again wherever either comes back.
/// Only in bytes, where what is multiplied together has no effect on a result. One for each thread.
class FirstProjection {
 public:
  explicit FirstProjection(const Bert& bert);

  /// Multiplies what the texts need and is not at hand.
  void prepare(std::span<const Tokens> texts, Product& product);
  /// For a token of those texts. `per_deviation` is 1 / σ.
  void project(uint32_t token, size_t position, float per_deviation, float* outputs) const;

 private:
  /// Tokens are their own keys; then come b, and the positions.
  uint32_t key_of_biases() const { return bert_.config.vocabulary; }
  uint32_t key_of_position(size_t position) const { return key_of_biases() + 1 + position; }
  const float* row_of(uint32_t key) const { return &rows_[place_of_key_.at(key) * linear_.outputs()]; }
  void read_input(uint32_t key);

  const Bert& bert_;
  const Linear& linear_;
  std::unordered_map<uint32_t, size_t> place_of_key_;
  AlignedVector<float> rows_;
  AlignedVector<float> input_;
};

}  // namespace dyad
