#pragma once

#include <cstdint>
#include <memory>
#include <span>

// The one place that calls oneDNN. Everything runs on the calling thread, for Dyad shares out the rows itself.
namespace dyad {

/// Tokens are multiplied at most so many at a time. More would leave the cache.
inline constexpr size_t tile_tokens = 192;

/// Without VNNI, the products of inputs 2k and 2k + 1 are added in 16 bits. So that a byte cannot overflow them, no
/// weight, and no sum of two such neighbours, may be further from 0 than this.
inline constexpr int greatest_weight_pair = 128;

/// Weights of a byte each, laid out for this processor. Immutable.
struct PackedWeights;
/// From a row for each output.
std::shared_ptr<const PackedWeights> pack_weights(std::span<const int8_t> weights, size_t outputs);

/// One for each thread.
class ByteMultiplier {
 public:
  ByteMultiplier();
  ByteMultiplier(const ByteMultiplier&) = delete;
  ByteMultiplier& operator=(const ByteMultiplier&) = delete;
  ~ByteMultiplier();

  /// sums = bytes weightsᵀ, exactly. Both arrays have room for a whole tile, however few the tokens.
  void multiply(const PackedWeights& weights, size_t tokens, const uint8_t* bytes, int32_t* sums);

 private:
  struct Plans;
  std::unique_ptr<Plans> plans_;
};

/// sums = values weightsᵀ, for `weights` with a row for each output. The last bits depend on the number of tokens.
void multiply_floats(std::span<const float> weights, size_t outputs, size_t tokens, const float* values, float* sums);

}  // namespace dyad
