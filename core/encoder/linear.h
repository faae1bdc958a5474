#pragma once

#include <vector>

#include "core/base/aligned_vector.h"
#include "core/base/array.h"
#include "core/encoder/products.h"
#include "core/encoder/token_kernels.h"

namespace dyad {

constexpr size_t padded_width(size_t size) { return round_up(size, kernels::token_step); }

/// y = W x + b, with both sides padded.
class Linear {
 public:
  /// One for each thread.
  struct Scratch {
    ByteMultiplier multiplier;
    AlignedVector<uint8_t> bytes;
    AlignedVector<int32_t> sums;
  };

  Linear() = default;
  /// `weights` has a row for each output.
  Linear(std::vector<float> weights, std::span<const float> biases)
      : inputs_(weights.size() / biases.size()), weights_(std::move(weights)), biases_(biases.begin(), biases.end()) {}

  size_t inputs() const { return inputs_; }
  size_t outputs() const { return biases_.size(); }

  /// From now on it computes in bytes. `reach` is about how large each input is, and positive.
  void round(std::span<const float> reach);

  /// For at most a tile of tokens. In bytes each token has a scale of its own, so no other changes its result.
  void apply(size_t tokens, const float* inputs, float* outputs, Scratch& scratch) const;

 private:
  void apply_in_bytes(size_t tokens, const float* inputs, float* outputs, Scratch& scratch) const;

  size_t inputs_ = 0;
  /// Empty once they are rounded.
  std::vector<float> weights_;
  AlignedVector<float> biases_;
  std::shared_ptr<const PackedWeights> rounded_;
  /// For each input, what it is multiplied by before it is rounded.
  AlignedVector<float> factors_;
  /// For each output, the step of its rounded weights, and their sum.
  AlignedVector<float> steps_;
  AlignedVector<float> weight_sums_;
};

}  // namespace dyad
