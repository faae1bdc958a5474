#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// The SIMD loops of an encoder. Each works on one token's values or one text's, so no other text can change a result.
namespace dyad::kernels {

/// A token's values are padded to a multiple of this many floats.
inline constexpr size_t token_step = 16;

/// A byte b stands for (b - zero) step.
struct ByteScale {
  float step;
  float zero;
};

/// Rounds each value times its factor to a byte, on the scale that spans them all and 0.
ByteScale round_to_bytes(std::span<const float> values, const float* factors, uint8_t* bytes);

/// What turns the products of bytes and rounded weights back into floats; one value for each output.
struct Outputs {
  const float* steps;
  const float* weight_sums;
  const float* biases;
};

/// values = (sums - zero weight_sums) step steps + biases.
void restore(const int32_t* sums, ByteScale scale, Outputs outputs, std::span<float> values);
/// And then `gelu`, whose arithmetic hides the wait for the sums.
void restore_with_gelu(const int32_t* sums, ByteScale scale, Outputs outputs, std::span<float> values);

/// values = (left + right) scale + added.
void scale_sum(const float* left, const float* right, float scale, const float* added, std::span<float> values);

/// x becomes x Φ(x), to 3e-4.
void gelu(std::span<float> values);

/// Adds `added`, brings the first `size` values to mean 0 and variance 1, and then applies the gains and biases.
/// The padding of all four is 0. Returns one over the deviation.
float add_and_normalise(std::span<float> values, const float* added, size_t size, float epsilon, const float* gains,
                        const float* biases);

/// In each row, the first `size` scores become exp(scale (x - their greatest)), and `shares` gets one over their sum.
/// The stride is padded.
void soften(float* scores, size_t rows, size_t stride, size_t size, float scale, float* shares);

}  // namespace dyad::kernels
