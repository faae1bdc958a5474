#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace dyad {

/// How other programs store a matrix's numbers. All are little-endian.
enum class NumberType { float16, brain_float16, float32, float64, int8 };

size_t size_of(NumberType type);

/// `bytes` has a number for each float, and need not be aligned. One that is too large becomes infinite.
void read_numbers(const char* bytes, NumberType type, std::span<float> floats);

bool are_finite(std::span<const float> values);

/// Rounds finite values to whole steps, of which the largest value has `most_steps`. Returns the step.
float round_to_steps(std::span<const float> values, float most_steps, int8_t* steps);

}  // namespace dyad
