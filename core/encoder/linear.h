#pragma once

#include <functional>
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
  Linear() = default;
  /// `weights` has a row for each output.
  Linear(std::vector<float> weights, std::span<const float> biases)
      : inputs_(weights.size() / biases.size()), weights_(std::move(weights)), biases_(biases.begin(), biases.end()) {}

  size_t inputs() const { return inputs_; }
  size_t outputs() const { return biases_.size(); }
  std::span<const float> biases() const { return biases_; }
  bool is_in_bytes() const { return rounded_ != nullptr; }

  /// From now on it computes in bytes. `reach` is about how large each input is, and positive.
  void round(std::span<const float> reach);

 private:
  friend class Product;

  kernels::Outputs restoring() const { return {steps_.data(), weight_sums_.data(), biases_.data()}; }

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

/// Calls `work(first, count)` on tiles that are about equal, for a small one would not repay reading the weights.
void for_each_tile(size_t tokens, const std::function<void(size_t, size_t)>& work);

/// Applies one Linear after another to a tile of tokens. They go in and come out one by one, so that what lies between
/// two products is done while a token is in the nearest cache: a token may be put in as soon as it has been got out.
/// In bytes each token has a scale of its own, so no other changes its result. One for each thread.
class Product {
 public:
  /// No Linear has more inputs or outputs.
  explicit Product(size_t widest);

  void put(const Linear& linear, size_t token, const float* inputs);
  void multiply(const Linear& linear, size_t tokens);
  void get(const Linear& linear, size_t token, float* outputs) const;
  /// With GELU applied to each.
  void get_activated(const Linear& linear, size_t token, float* outputs) const;

 private:
  ByteMultiplier multiplier_;
  std::vector<kernels::ByteScale> scales_;
  AlignedVector<uint8_t> bytes_;
  AlignedVector<int32_t> byte_sums_;
  AlignedVector<float> floats_;
  AlignedVector<float> float_sums_;
};

}  // namespace dyad
