#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/base/matrix_product.h"

// The SIMD loops of the scorer. They fuse multiplications where the processor can, so AVX2 and AVX-512 give the same
// bits, and other instruction sets may differ in the last.
namespace dyad::kernels {

/// sum += Σ weights[i] vectors[rows[i]], for vectors of 64 values.
void sum_vectors(std::span<const uint32_t> rows, const float* weights, const float* vectors, std::span<float, 64> sum);
void sum_byte_vectors(std::span<const uint32_t> rows, const float* weights, const int8_t* vectors,
                      std::span<float, 64> sum);

/// Writes scales[row] vectors[row] for each of the rows, one after another.
void scale_byte_vectors(std::span<const uint32_t> rows, const float* scales, const int8_t* vectors, float* scaled);

/// Sets each row of `hidden` to max(0, row), and its score to the dot product with `weights`.
void activate_and_score(float* hidden, std::span<const float> weights, std::span<float> scores);

/// The reverse of activate_and_score: adds to the weights' gradient, and turns `hidden` into its own.
void back_propagate(float* hidden, std::span<const float> weights, std::span<const float> errors,
                    float* weight_gradient);

/// z becomes sign(z) ln(1 + |z|), to 3e-6. The size is a multiple of 16.
void squash(std::span<float> values);

/// Half-precision floats halve the memory of the training lists. The sizes are multiples of 16.
void to_halves(std::span<const float> values, uint16_t* halves);

/// Writes (half - mean) * scale, for rows as long as `means`.
void from_halves(std::span<const uint16_t> halves, std::span<const float> means, const float* scales, float* values);

}  // namespace dyad::kernels
