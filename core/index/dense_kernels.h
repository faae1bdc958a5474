#pragma once

#include <cstdint>
#include <span>

// The SIMD loops over dense vectors, whose sizes are multiples of 64. AVX2 and AVX-512 give the same bits.
namespace dyad::kernels {

float dot_with_bytes(std::span<const int8_t> bytes, const float* values);
float dot(std::span<const float> left, const float* right);

/// For each row of `signs`, as long as the query, the number of bits that are the same in both.
void count_agreements(std::span<const uint64_t> query, const uint64_t* signs, std::span<float> counts);

}  // namespace dyad::kernels
