#pragma once

#include <cstdint>
#include <span>

#include "core/data/packed_numbers.h"

// The SIMD loop over the postings of a packed index. Every instruction set gives the same result.
namespace dyad::kernels {

/// A stretch of the postings, each of which is a class and, in the low bits, a level.
struct PostingList {
  uint64_t first;
  uint32_t size;
};

/// The classes to look for, in two forms.
struct WantedClasses {
  std::span<const uint32_t> labels;
  /// 1 or 0 for each class.
  const uint8_t* is_wanted;
};

/// Writes, in order, the list and the place in it of each posting of a wanted class; returns how many. Both arrays have
/// room for all the postings and a block more.
size_t find_postings(const PackedNumbers& postings, std::span<const PostingList> lists, WantedClasses wanted,
                     uint32_t* found_lists, uint32_t* found_places);

}  // namespace dyad::kernels
