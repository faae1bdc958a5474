#pragma once

#include <cmath>
#include <vector>

#include "core/base/parallel.h"
#include "core/data/packed_numbers.h"

namespace dyad {

/// An id, and a weight from 0 to 1 that is rounded to a byte. The byte holds the weight's root, so that the small
/// weights of a long row keep their share of the precision.
struct RoundedEntry {
  static constexpr int level_bits = 8;
  static constexpr uint32_t top_level = (1U << level_bits) - 1;
  static constexpr float unit = 1.0F / (top_level * top_level);

  uint64_t bits;

  static RoundedEntry of(uint32_t id, float weight) {
    return RoundedEntry{static_cast<uint64_t>(std::lrint(top_level * std::sqrt(weight)))}.with_id(id);
  }

  uint32_t id() const { return static_cast<uint32_t>(bits >> level_bits); }
  uint32_t level() const { return bits & top_level; }
  /// In units.
  uint32_t whole_weight() const { return level() * level(); }
  float weight() const { return static_cast<float>(whole_weight()) * unit; }
  RoundedEntry with_id(uint32_t id) const { return {uint64_t{id} << level_bits | level()}; }
};

struct RoundedRow {
  PackedNumbers::View entries;

  size_t size() const { return entries.size(); }
  RoundedEntry operator[](size_t place) const { return {entries[place]}; }
  /// The place of the first id that is no less.
  size_t lower_bound(uint32_t id) const {
    size_t place = 0;
    while (place < size() && (*this)[place].id() < id) ++place;
    return place;
  }
};

/// Immutable sparse rows at three or four bytes an entry. Copies share them.
class RoundedRows {
 public:
  RoundedRows() = default;

  /// In parallel. `fill(row, add)` calls `add` with each of the `size_of(row)` entries of a row.
  template <class Size, class Fill>
  static RoundedRows build(size_t rows, uint32_t columns, const Size& size_of, const Fill& fill) {
    constexpr size_t rows_a_piece = 1024;
    std::vector<uint64_t> offsets(rows + 1);
    for (size_t row = 0; row < rows; ++row) offsets[row + 1] = offsets[row] + size_of(row);
    PackedNumbers::Builder entries(offsets.back(), bound_of(columns));
    parallel_for(rows, rows_a_piece, [&](size_t row) {
      uint64_t place = offsets[row];
      fill(row, [&](RoundedEntry entry) { entries.set(place++, entry.bits); });
    });
    return {PackedNumbers::of(offsets), std::move(entries).build(), columns};
  }

  size_t size() const { return offsets_.size() - 1; }
  uint32_t columns() const { return columns_; }
  void prefetch(size_t row) const { offsets_.prefetch(row); }
  RoundedRow operator[](size_t row) const { return {entries_.between(offsets_[row], offsets_[row + 1])}; }

  size_t entry_count() const { return entries_.size(); }
  RoundedEntry entry(size_t place) const { return {entries_[place]}; }

  /// Of a column with more than `longest` entries, only the `kept` heaviest are taken, and of equal ones the first.
  RoundedRows transposed(uint32_t longest, uint32_t kept) const;

  void save(ModelWriter& writer, const std::string& name) const;
  static RoundedRows load(const ModelReader& reader, const std::string& name, size_t rows, uint32_t columns);

 private:
  RoundedRows(PackedNumbers offsets, PackedNumbers entries, uint32_t columns)
      : offsets_(std::move(offsets)), entries_(std::move(entries)), columns_(columns) {}

  static uint64_t bound_of(uint32_t columns) { return uint64_t{columns} << RoundedEntry::level_bits; }

  PackedNumbers offsets_;
  PackedNumbers entries_;
  uint32_t columns_ = 0;
};

}  // namespace dyad
