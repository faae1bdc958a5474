#include "core/data/sparse.h"

#include <algorithm>
#include <array>

#include "core/data/column_split.h"

namespace dyad {

bool is_valid_pattern(std::span<const uint64_t> offsets, std::span<const uint32_t> ids, uint64_t columns) {
  if (offsets.empty() || offsets.front() != 0 || offsets.back() != ids.size()) return false;
  if (!std::is_sorted(offsets.begin(), offsets.end())) return false;
  // Ids may fall only where a row begins. Counting the falls in one flat loop lets it vectorise.
  size_t falls = 0;
  for (size_t entry = 1; entry < ids.size(); ++entry) falls += ids[entry] <= ids[entry - 1] ? 1 : 0;
  for (size_t row = 0; row + 1 < offsets.size(); ++row) {
    const size_t end = offsets[row + 1];
    if (end == offsets[row]) continue;
    if (ids[end - 1] >= columns) return false;
    if (end < ids.size() && ids[end] <= ids[end - 1]) --falls;
  }
  return falls == 0;
}

void split_by_columns(const Pattern& pattern, const std::function<void(size_t, size_t, size_t)>& visit) {
  const std::span<const uint32_t> ids = pattern.ids;
  const auto id_at = [&](size_t entry) { return ids[entry]; };
  split_columns(pattern.offsets.size() - 1, ids.size(), id_at, [&](size_t row, uint32_t first, uint32_t end) {
    const uint32_t* begin = ids.data() + pattern.offsets[row];
    const uint32_t* stop = ids.data() + pattern.offsets[row + 1];
    visit(row, (first == 0 ? begin : std::lower_bound(begin, stop, first)) - ids.data(),
          (end == past_all_columns ? stop : std::lower_bound(begin, stop, end)) - ids.data());
  });
}

void sort_ids(std::span<uint32_t> ids, uint32_t columns, std::vector<uint32_t>& spare) {
  if (ids.size() < 64) return std::sort(ids.begin(), ids.end());
  for (int shift = 0; shift < 32 && columns >> shift > 0; shift += 8) {
    std::array<uint32_t, 257> starts{};
    for (const uint32_t id : ids) ++starts[(id >> shift & 0xFF) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    spare.assign(ids.begin(), ids.end());
    for (const uint32_t id : spare) ids[starts[id >> shift & 0xFF]++] = id;
  }
}

SparseRows transpose(const SparseRows& rows) {
  std::vector<uint64_t> offsets(size_t{rows.columns} + 1);
  for (const uint32_t id : rows.ids) ++offsets[id + 1];
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  std::vector<uint64_t> next(offsets);
  std::vector<uint32_t> ids(rows.ids.size());
  std::vector<float> values(rows.ids.size());
  for (uint32_t index = 0; index < rows.size(); ++index) {
    const Row row = rows[index];
    for (size_t entry = 0; entry < row.size(); ++entry) {
      const uint64_t place = next[row.ids[entry]]++;
      ids[place] = index;
      values[place] = row.values[entry];
    }
  }
  return {std::move(offsets), std::move(ids), std::move(values), static_cast<uint32_t>(rows.size())};
}

SparseRows select_rows(const SparseRows& rows, std::span<const uint32_t> chosen) {
  std::vector<uint64_t> offsets(chosen.size() + 1);
  for (size_t index = 0; index < chosen.size(); ++index)
    offsets[index + 1] = offsets[index] + rows[chosen[index]].size();
  ArrayBuilder<uint32_t> ids(offsets.back());
  ArrayBuilder<float> values(offsets.back());
  constexpr size_t rows_a_piece = 4096;
  parallel_ranges(chosen.size(), rows_a_piece, [&](size_t begin, size_t end) {
    size_t place = offsets[begin];
    rows.for_each(chosen.subspan(begin, end - begin), [&](Row row) {
      std::ranges::copy(row.ids, ids.span().data() + place);
      std::ranges::copy(row.values, values.span().data() + place);
      place += row.size();
    });
  });
  return {std::move(offsets), std::move(ids).build(), std::move(values).build(), rows.columns};
}

double squared_length(Row row) {
  double sum = 0;
  for (const double value : row.values) sum += value * value;
  return sum;
}

}  // namespace dyad
