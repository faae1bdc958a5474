#pragma once

#include <algorithm>
#include <span>

#include "core/data/dataset.h"

namespace dyad {

/// A place in a hash table from ids to numbers that is small enough to stay in the cache.
struct IdSlot {
  uint32_t id = no_id;
  float value = 0;
};

/// The place of the id's own slot, or else of a free one. The slots are a power of two, and one at least is free.
inline size_t place_among(std::span<const IdSlot> slots, uint32_t id) {
  constexpr uint32_t golden_ratio = 0x9e3779b9;
  size_t place = uint64_t{id * golden_ratio} * slots.size() >> 32;
  // One branch for both endings, since which of them comes cannot be foreseen.
  while (std::min(slots[place].id ^ id, ~slots[place].id) != 0) place = (place + 1) & (slots.size() - 1);
  return place;
}

}  // namespace dyad
