#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/random.h"

namespace dyad {

inline constexpr uint32_t past_all_columns = UINT32_MAX;

/// Gives each thread a range of columns with about as many entries, and calls `visit(row, first, end)` with it for
/// each row in turn. `id_at(entry)` is the column of an entry of the table.
template <class IdAt, class Visit>
void split_columns(size_t rows, size_t entries, const IdAt& id_at, const Visit& visit) {
  // Every part looks at every row, so more parts stop paying.
  constexpr size_t most_parts = 16;
  constexpr size_t sampled_entries = 1024;
  if (entries == 0) return;
  const size_t parts = std::min(thread_count(), most_parts);
  std::vector<uint32_t> sample(sampled_entries);
  for (size_t draw = 0; draw < sample.size(); ++draw) sample[draw] = id_at(mix_bits(draw) % entries);
  std::ranges::sort(sample);
  sample.front() = 0;
  sample.push_back(past_all_columns);
  parallel_for(parts, 1, [&](size_t part) {
    const uint32_t first = sample[part * sampled_entries / parts];
    const uint32_t end = sample[(part + 1) * sampled_entries / parts];
    for (size_t row = 0; row < rows; ++row) visit(row, first, end);
  });
}

}  // namespace dyad
