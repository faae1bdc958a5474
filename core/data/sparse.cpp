#include "core/data/sparse.h"

#include <algorithm>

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
  SparseBuilder<float> builder;
  for (const uint32_t row : chosen) builder.add_row(rows[row]);
  return std::move(builder).build(rows.columns);
}

double squared_length(Row row) {
  double sum = 0;
  for (const double value : row.values) sum += value * value;
  return sum;
}

}  // namespace dyad
