#pragma once

#include <array>
#include <bit>

#include "core/data/key_numbering.h"
#include "core/index/class_statistics.h"

// How a packed index rounds what a class has of a term: to a level and a tally.
//
// The level is the logarithm of the weight times the class's factor. It is the sum of three rounded logarithms: of the
// mean weight, of the documents and of the factor. So rounding again changes nothing, whatever the factor has become,
// and updates neither drift nor stall.
namespace dyad::rounding {

inline constexpr int level_bits = 10;
inline constexpr uint32_t level_mask = (1U << level_bits) - 1;
/// A weight is then within 1.1%.
inline constexpr int levels_an_octave = 32;
/// The level of 1, which leaves room for products below 4.
inline constexpr int level_of_one = level_mask + 1 - 2 * levels_an_octave;

/// round(levels_an_octave log2 value), for a positive value.
inline int logarithm(float value) {
  constexpr int fraction_bits = 23;
  constexpr int read_bits = 10;
  constexpr int exponent_bias = 127;
  extern const std::array<uint8_t, 1U << read_bits> logarithms_of_fractions;
  const auto bits = std::bit_cast<uint32_t>(value);
  const int octave = static_cast<int>(bits >> fraction_bits) - exponent_bias;
  return octave * levels_an_octave + logarithms_of_fractions[(bits >> (fraction_bits - read_bits)) % (1U << read_bits)];
}

float antilogarithm(int steps);

inline uint32_t level_of(const ClassTerm& term, int factor_logarithm) {
  const int steps = logarithm(term.weight / term.documents) + logarithm(term.documents) + factor_logarithm;
  return std::clamp<int>(level_of_one + steps, 0, level_mask);
}

/// The product that each level stands for, and that to the power 3/4, which is its weight in a search.
extern const std::array<float, level_mask + 1> products;
extern const std::array<float, level_mask + 1> search_weights;

/// The distinct pairs of a count and a number of documents.
class Tallies {
 public:
  void add(const ClassTerm& term) { codes_.number(key_of(term)); }
  void add(const Tallies& others);
  /// Makes the codes independent of the order of those calls.
  void sort();

  uint32_t code_of(const ClassTerm& term) const { return codes_.find(key_of(term)); }
  /// For each code. The weight is what rounding the documents' logarithm took away.
  std::vector<ClassTerm> table() const;

 private:
  /// Whole counts are kept as they are, and others to three digits.
  static uint64_t key_of(const ClassTerm& term) {
    constexpr uint32_t dropped = 1U << 15;
    constexpr float first_whole = 0x1p23F;
    const bool is_whole = term.count >= first_whole || (term.count + first_whole) - first_whole == term.count;
    const auto count = std::bit_cast<uint32_t>(term.count);
    const uint32_t rounded = is_whole ? count : (count + dropped / 2) & -dropped;
    return uint64_t{std::bit_cast<uint32_t>(term.documents)} << 32 | rounded;
  }

  KeyNumbering codes_;
};

inline ClassTerm restored(const ClassTerm& tally, uint64_t level, float per_factor) {
  return {tally.count, tally.documents, tally.weight * products[level & level_mask] * per_factor};
}

/// An SVM's weight is kept as its root, so that the many small ones keep their share of the precision.
int8_t byte_of_svm(float weight);
inline constexpr float greatest_svm_weight = 8;
inline float svm_of_byte(int8_t byte) {
  return static_cast<float>(byte * std::abs(byte)) * (greatest_svm_weight / (INT8_MAX * INT8_MAX));
}

}  // namespace dyad::rounding
