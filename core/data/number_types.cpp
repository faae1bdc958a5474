#include "core/data/number_types.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace dyad {
namespace {

template <class Stored, class Convert>
void convert_all(const char* bytes, std::span<float> floats, const Convert& convert) {
  for (size_t index = 0; index < floats.size(); ++index) {
    Stored stored{};
    std::memcpy(&stored, bytes + index * sizeof stored, sizeof stored);
    floats[index] = convert(stored);
  }
}

/// A sign, five bits of exponent and ten of fraction.
float from_half(uint16_t half) {
  constexpr uint32_t exponent_bits = 0x7c00;
  const float sign = (half >> 15) != 0 ? -1.0F : 1.0F;
  if ((half & exponent_bits) == exponent_bits) return sign * INFINITY;
  return sign * std::bit_cast<float>((half & 0x7fffU) << 13) * 0x1p112F;
}

float from_double(double value) {
  return std::abs(value) <= std::numeric_limits<float>::max() ? static_cast<float>(value) : INFINITY;
}

}  // namespace

size_t size_of(NumberType type) {
  if (type == NumberType::int8) return sizeof(int8_t);
  if (type == NumberType::float32) return sizeof(float);
  return type == NumberType::float64 ? sizeof(double) : sizeof(uint16_t);
}

void read_numbers(const char* bytes, NumberType type, std::span<float> floats) {
  switch (type) {
    case NumberType::float16:
      return convert_all<uint16_t>(bytes, floats, from_half);
    case NumberType::brain_float16:
      return convert_all<uint16_t>(bytes, floats, [](uint32_t high) { return std::bit_cast<float>(high << 16); });
    case NumberType::float32:
      return convert_all<float>(bytes, floats, [](float value) { return value; });
    case NumberType::float64:
      return convert_all<double>(bytes, floats, from_double);
    case NumberType::int8:
      return convert_all<int8_t>(bytes, floats, [](int8_t value) { return static_cast<float>(value); });
  }
}

bool are_finite(std::span<const float> values) {
  // With no early exit the loop vectorises.
  uint32_t others = 0;
  for (const float value : values) others |= static_cast<uint32_t>(!(std::abs(value) < INFINITY));
  return others == 0;
}

float round_to_steps(std::span<const float> values, float step, int8_t* steps) {
  // Here floats are whole numbers, so the addition rounds, in a loop that vectorises.
  constexpr float whole = 0x1.8p23F;
  step = std::max(step, std::numeric_limits<float>::min());
  for (size_t index = 0; index < values.size(); ++index)
    steps[index] = static_cast<int8_t>((values[index] / step + whole) - whole);
  return step;
}

}  // namespace dyad
