#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace dyad {

/// A term that a query shares with a class, as its place in each.
struct Match {
  uint32_t in_query;
  uint32_t in_class;
};

}  // namespace dyad

// The SIMD loops of the search. The instruction set is chosen at run time; none of them fuses or reorders
// arithmetic, so every set gives the same bits.
namespace dyad::kernels {

/// Dense rows and score arrays are padded to a multiple of this many floats.
inline constexpr size_t block = 16;

constexpr size_t padded(size_t size) { return (size + block - 1) / block * block; }

struct ScaledRow {
  const float* values;
  float scale;
};

/// scores = the sum of the scaled rows, added in order. The size of `scores` is padded.
void sum_rows(std::span<const ScaledRow> rows, std::span<float> scores);

struct ByteRow {
  /// The low bytes are the first half of the row, and the high bytes the second.
  const uint16_t* pairs;
  uint16_t factor;
};

/// sums = Σ floor(byte factor / 256). Their size is a multiple of 4 blocks.
void sum_byte_rows(std::span<const ByteRow> rows, std::span<uint16_t> sums);

/// scores = scale sums. Their size is padded.
void scale_sums(std::span<const uint16_t> sums, float scale, float* scores);

inline constexpr size_t fold = 16;
inline constexpr size_t fold_width = 2 * block;

/// The sums are tables of `fold` rows by `fold_width` columns. Writes the greatest of each column.
void fold_maxima(std::span<const uint16_t> sums, uint16_t* maxima);

/// For each of `sought`, which ascend, whose bit is set, writes its place and the number of bits before it, and perhaps
/// one more match; returns how many. `ranks` is scratch, as long as the bitmap.
size_t match_bits(std::span<const uint64_t> bitmap, std::span<const uint32_t> sought, uint32_t* ranks, Match* matches);

/// maxima[g] = the greatest scores[i] with i % maxima.size() == g. The size of `maxima` is padded, and at most
/// that of `scores`.
void group_maxima(std::span<const float> scores, std::span<float> maxima);

/// The `count`-th greatest of the values, whose size is padded and none of which is NaN. Quadratic, but without the
/// branches that make a usual selection slow for a few values.
float nth_greatest(std::span<const float> values, size_t count);

/// Writes the keys, which are distinct, in ascending order. Quadratic, for the same reason.
void sort_few(std::span<const uint64_t> keys, uint64_t* sorted);

/// Writes the places of the scores above `threshold` and of the first `ties` that equal it; returns how many.
size_t collect_at_least(std::span<const float> scores, float threshold, size_t ties, uint32_t* places);

/// Writes the places of the ids whose bit is set in `bitmap`, and perhaps one more value; returns how many.
size_t collect_marked(std::span<const uint32_t> ids, const uint32_t* bitmap, uint32_t* places);

/// For each of `sought`, writes the place of the last id that is no greater, or 0. The ids ascend, and fill a block.
void find_places(std::span<const uint32_t> sought, std::span<const uint32_t> ids, uint32_t* places);

}  // namespace dyad::kernels
