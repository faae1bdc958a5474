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

/// Rounds each value to whole steps, of which none has over 127. Returns the step, which is raised if it is 0.
float round_to_steps(std::span<const float> values, float step, int8_t* steps);

}  // namespace dyad
