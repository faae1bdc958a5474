#include "core/reduction/dyad/evidence/rows/rounded_rows.h"

#include <numeric>

#include "core/data/column_split.h"
#include "core/data/ranked_bits.h"

namespace dyad {
namespace {

/// Calls `visit(row, entry)` on all entries. One thread sees all of a column, row by row.
template <class Visit>
void for_each_entry(const RoundedRows& rows, const Visit& visit) {
  split_columns(
      rows.size(), rows.entry_count(), [&](size_t place) { return rows.entry(place).id(); },
      [&](size_t index, uint32_t first, uint32_t end) {
        const RoundedRow row = rows[index];
        for (size_t place = row.lower_bound(first); place < row.size() && row[place].id() < end; ++place)
          visit(index, row[place]);
      });
}

/// Which entries of a column are kept: those above a level, and the first so many at it.
struct Bar {
  uint32_t level = 0;
  uint32_t ties = 0;
};

std::vector<Bar> bars_for(const RoundedRows& rows, const RankedBits& cut, uint32_t kept) {
  ArrayBuilder<std::array<uint32_t, RoundedEntry::top_level + 1>> counts(cut.count());
  for_each_entry(rows, [&](size_t /*row*/, RoundedEntry entry) {
    if (const uint32_t number = cut.find(entry.id()); number != no_id) ++counts[number][entry.level()];
  });
  std::vector<Bar> bars(cut.count(), {RoundedEntry::top_level, kept});
  for (size_t number = 0; number < bars.size(); ++number) {
    for (Bar& bar = bars[number]; counts[number][bar.level] < bar.ties; --bar.level)
      bar.ties -= counts[number][bar.level];
  }
  return bars;
}

}  // namespace

RoundedRows RoundedRows::transposed(uint32_t longest, uint32_t kept) const {
  ArrayBuilder<uint64_t> next(size_t{columns_} + 1);
  for_each_entry(*this, [&](size_t /*row*/, RoundedEntry entry) { ++next[entry.id() + 1]; });
  const RankedBits cut = RankedBits::of(columns_, [&](size_t id) { return next[id + 1] > std::max(longest, kept); });
  std::vector<Bar> bars = bars_for(*this, cut, kept);
  for (const uint32_t id : cut.ids()) next[id + 1] = kept;
  std::partial_sum(next.span().begin(), next.span().end(), next.span().begin());
  PackedNumbers offsets = PackedNumbers::of(next.span());
  const auto rows = static_cast<uint32_t>(size());
  PackedNumbers::Builder entries(next[columns_], bound_of(rows));
  for_each_entry(*this, [&](size_t row, RoundedEntry entry) {
    if (const uint32_t number = cut.find(entry.id()); number != no_id) {
      Bar& bar = bars[number];
      if (entry.level() < bar.level || (entry.level() == bar.level && bar.ties == 0)) return;
      if (entry.level() == bar.level) --bar.ties;
    }
    entries.set(next[entry.id()]++, entry.with_id(row).bits);
  });
  return {std::move(offsets), std::move(entries).build(), rows};
}

void RoundedRows::save(ModelWriter& writer, const std::string& name) const {
  offsets_.save(writer, name + ".offsets");
  entries_.save(writer, name + ".entries");
}

RoundedRows RoundedRows::load(const ModelReader& reader, const std::string& name, size_t rows, uint32_t columns) {
  const PackedNumbers offsets = PackedNumbers::load(reader, name + ".offsets");
  const PackedNumbers entries = PackedNumbers::load(reader, name + ".entries");
  reader.require(offsets.are_offsets(rows, entries.size()) && entries.are_below(bound_of(columns)), name);
  return {offsets, entries, columns};
}

}  // namespace dyad
