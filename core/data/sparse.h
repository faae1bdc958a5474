#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/array_builder.h"
#include "core/base/parallel.h"
#include "core/base/prefetch.h"
#include "core/storage/model_file.h"

namespace dyad {

/// One row of a sparse table; the ids ascend.
template <class Value>
struct SparseRow {
  std::span<const uint32_t> ids;
  std::span<const Value> values;

  size_t size() const { return ids.size(); }
  bool empty() const { return ids.empty(); }
};

/// Whether the offsets cut `ids` into rows whose ids ascend and stay below `columns`.
bool is_valid_pattern(std::span<const uint64_t> offsets, std::span<const uint32_t> ids, uint64_t columns);

/// Where the entries of a sparse table are, whatever their values.
struct Pattern {
  std::span<const uint64_t> offsets;
  std::span<const uint32_t> ids;
  uint32_t columns;
};

/// Gives each thread a range of columns, and calls `visit(row, begin, end)` on each row's entries in that range.
/// So one thread sees all of a column, row by row, and sums over a column do not depend on the threads.
void split_by_columns(const Pattern& pattern, const std::function<void(size_t, size_t, size_t)>& visit);

/// Immutable sparse rows in three flat arrays. Copies share them.
template <class Value>
struct Sparse {
  Array<uint64_t> offsets = std::vector<uint64_t>{0};
  Array<uint32_t> ids;
  Array<Value> values;
  uint32_t columns = 0;

  size_t size() const { return offsets.size() - 1; }
  Pattern pattern() const { return {offsets.span(), ids.span(), columns}; }

  SparseRow<Value> operator[](size_t row) const {
    const size_t begin = offsets[row];
    const size_t length = offsets[row + 1] - begin;
    return {{ids.data() + begin, length}, {values.data() + begin, length}};
  }

  /// Calls `visit` on each of the chosen rows, fetching the next ones meanwhile, for they lie far apart.
  template <class Visit>
  void for_each(std::span<const uint32_t> chosen, const Visit& visit) const {
    for (size_t at = 0; at < chosen.size(); ++at) {
      prefetch_line(&offsets[chosen[std::min(at + 4, chosen.size() - 1)]]);
      const SparseRow<Value> ahead = (*this)[chosen[std::min(at + 2, chosen.size() - 1)]];
      for (size_t entry = 0; entry < std::min<size_t>(ahead.size(), 64); entry += 16) {
        prefetch_line(&ahead.ids[entry]);
        prefetch_line(&ahead.values[entry]);
      }
      visit((*this)[chosen[at]]);
    }
  }

  void save(ModelWriter& writer, const std::string& name) const {
    writer.put_array(name + ".offsets", offsets);
    writer.put_array(name + ".ids", ids);
    writer.put_array(name + ".values", values);
  }

  static Sparse load(const ModelReader& reader, const std::string& name, size_t rows, uint32_t columns) {
    const auto ids = reader.array<uint32_t>(name + ".ids");
    Sparse table{reader.array<uint64_t>(name + ".offsets", rows + 1), ids,
                 reader.array<Value>(name + ".values", ids.size()), columns};
    reader.require(is_valid_pattern(table.offsets.span(), ids.span(), columns), name);
    return table;
  }
};

using Row = SparseRow<float>;
using SparseRows = Sparse<float>;

template <class Value>
struct SparseBuilder {
  std::vector<uint64_t> offsets = {0};
  std::vector<uint32_t> ids;
  std::vector<Value> values;

  void add(uint32_t id, const Value& value) {
    ids.push_back(id);
    values.push_back(value);
  }

  void end_row() { offsets.push_back(ids.size()); }

  void add_row(SparseRow<Value> row) {
    ids.insert(ids.end(), row.ids.begin(), row.ids.end());
    values.insert(values.end(), row.values.begin(), row.values.end());
    end_row();
  }

  void add_rows(const Sparse<Value>& rows) {
    for (size_t row = 0; row < rows.size(); ++row) add_row(rows[row]);
  }

  Sparse<Value> build(uint32_t columns) && { return {std::move(offsets), std::move(ids), std::move(values), columns}; }
};

/// Builds a table in parallel; `fill(row, builder)` adds the entries of one row.
template <class Value, class Fill>
Sparse<Value> build_rows(size_t rows, uint32_t columns, size_t grain, const Fill& fill) {
  std::vector<SparseBuilder<Value>> parts((rows + grain - 1) / grain);
  parallel_ranges(rows, grain, [&](size_t begin, size_t end) {
    SparseBuilder<Value> part;
    for (size_t row = begin; row < end; ++row) {
      fill(row, part);
      part.end_row();
    }
    parts[begin / grain] = std::move(part);
  });
  size_t entries = 0;
  for (const auto& part : parts) entries += part.ids.size();
  SparseBuilder<Value> whole;
  whole.ids.reserve(entries);
  whole.values.reserve(entries);
  for (auto& part : parts) whole.add_rows(std::move(part).build(columns));
  return std::move(whole).build(columns);
}

/// Sorts ids that are below `columns`; by radix if there are many.
void sort_ids(std::span<uint32_t> ids, uint32_t columns, std::vector<uint32_t>& spare);

SparseRows transpose(const SparseRows& rows);
SparseRows select_rows(const SparseRows& rows, std::span<const uint32_t> chosen);
double squared_length(Row row);

}  // namespace dyad
