#include "core/reduction/dyad/evidence/rows/rounded_rows.h"

#include <numeric>

namespace dyad {

RoundedRows RoundedRows::transposed() const {
  std::vector<uint64_t> next(size_t{columns_} + 1);
  for (size_t place = 0; place < entries_.size(); ++place) ++next[RoundedEntry{entries_[place]}.id() + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  PackedNumbers offsets = PackedNumbers::of(next);
  const auto rows = static_cast<uint32_t>(size());
  PackedNumbers::Builder entries(entries_.size(), bound_of(rows));
  for (uint32_t index = 0; index < rows; ++index) {
    const RoundedRow row = (*this)[index];
    for (size_t place = 0; place < row.size(); ++place)
      entries.set(next[row[place].id()]++, row[place].with_id(index).bits);
  }
  return {std::move(offsets), std::move(entries).build(), rows};
}

void RoundedRows::save(ModelWriter& writer, const std::string& name) const {
  offsets_.save(writer, name + ".offsets");
  entries_.save(writer, name + ".entries");
}

RoundedRows RoundedRows::load(const ModelReader& reader, const std::string& name, size_t rows, uint32_t columns) {
  const PackedNumbers offsets = PackedNumbers::load(reader, name + ".offsets");
  const PackedNumbers entries = PackedNumbers::load(reader, name + ".entries");
  reader.require(offsets.size() == rows + 1 && offsets[0] == 0 && offsets[rows] == entries.size(), name);
  reader.require(offsets.are_sorted() && entries.are_below(bound_of(columns)), name);
  return {offsets, entries, columns};
}

}  // namespace dyad
