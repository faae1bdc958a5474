#pragma once

#include <vector>

#include "core/encoder/safetensors.h"
#include "core/encoder/token_kernels.h"

namespace dyad {

/// How an encoder's products are worked out.
enum class Arithmetic { bytes, floats };

constexpr size_t padded_width(size_t size) { return round_up(size, kernels::token_step); }

/// y = W x + b, with both sides padded. Immutable.
class Linear {
 public:
  Linear() = default;
  /// `weights` has a row for each output. `reach` is about how large each input gets; empty if they are alike.
  Linear(std::vector<float> weights, std::vector<float> biases, Arithmetic arithmetic, std::span<const float> reach);

  size_t inputs() const { return inputs_; }
  size_t outputs() const { return biases_.size(); }

 private:
  friend class Product;

  void round_weights(std::span<const float> reach);

  size_t inputs_ = 0;
  std::vector<float> biases_;
  /// One of the two is empty.
  std::vector<float> weights_;
  std::vector<int8_t> rounded_;
  /// For each input, what it is multiplied by before it is rounded.
  std::vector<float> factors_;
  std::vector<float> steps_;
  std::vector<float> weight_sums_;
};

/// Applies a Linear to many tokens at once. Tokens go in and come out one by one, so that the caller can do its own
/// work on each while it is in the cache. One for each thread.
class Product {
 public:
  void begin(const Linear& linear, size_t tokens);
  void put(size_t token, const float* input);
  void multiply();
  void get(size_t token, float* output) const;

 private:
  const Linear* linear_ = nullptr;
  size_t tokens_ = 0;
  std::vector<uint8_t> bytes_;
  std::vector<kernels::ByteScale> scales_;
  std::vector<int32_t> sums_;
  std::vector<float> inputs_;
  std::vector<float> outputs_;
};

}  // namespace dyad
