#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <vector>

#include "core/base/parallel.h"

namespace dyad {

/// Sorts pieces side by side, and merges them. The order of equal items does not depend on the number of threads.
template <class Item, class Less = std::less<>>
void parallel_sort(std::vector<Item>& items, const Less& less = {}) {
  // A shorter piece is sorted before another thread has woken.
  constexpr size_t fewest_items = 8192;
  // Each doubling of the pieces costs another pass of merging.
  constexpr size_t most_pieces = 8;
  const size_t pieces = std::bit_floor(std::clamp<size_t>(items.size() / fewest_items, 1, most_pieces));
  const auto start = [&](size_t piece) {
    return items.begin() + static_cast<ptrdiff_t>(items.size() * piece / pieces);
  };
  parallel_for(pieces, 1, [&](size_t piece) { std::sort(start(piece), start(piece + 1), less); });
  for (size_t merged = 2; merged <= pieces; merged *= 2) {
    parallel_ranges(pieces, merged, [&](size_t first, size_t end) {
      std::inplace_merge(start(first), start(first + merged / 2), start(end), less);
    });
  }
}

}  // namespace dyad
