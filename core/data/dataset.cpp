#include "core/data/dataset.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"

namespace dyad {

void Dataset::validate() const {
  if (rows.values.size() != rows.ids.size() || !is_valid_pattern(rows.offsets.span(), rows.ids.span(), rows.columns)) {
    fail("the rows are malformed: term ids must ascend and stay below the number of columns");
  }
  if (size() == 0) fail("there are no rows to train on");
  if (size() >= no_id) fail("there are more than {} rows", no_id - 1);
  if (label_sets().size() != size()) fail("there are {} rows but {} labels", size(), label_sets().size());
  if (!label_sets().is_well_formed()) fail("a row has no label, or the label sets are malformed");
  if (!std::all_of(rows.values.begin(), rows.values.end(), [](float value) { return std::isfinite(value); })) {
    fail("a value is not finite");
  }
  for (const uint32_t label : labels) {
    if (label >= class_count) fail("label {} is not below the number of classes, {}", label, class_count);
  }
  if (std::ranges::count(class_sizes(), 0) > 0) fail("a class has no row");
}

std::vector<uint32_t> Dataset::class_sizes() const {
  std::vector<uint32_t> sizes(class_count);
  for (const uint32_t label : labels) ++sizes[label];
  return sizes;
}

ClassMembers::ClassMembers(std::span<const uint32_t> labels, uint32_t class_count)
    : offsets_(size_t{class_count} + 1), rows_(labels.size()) {
  for (const uint32_t label : labels) ++offsets_[label + 1];
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  std::vector<size_t> next(offsets_);
  for (uint32_t row = 0; row < labels.size(); ++row) rows_[next[labels[row]]++] = row;
}

ClassMembers::ClassMembers(const LabelSets& sets, uint32_t class_count) : ClassMembers(sets.ids.span(), class_count) {
  if (sets.offsets.empty()) return;
  for (uint32_t& row : rows_) row = sets.row_of(row);
}

}  // namespace dyad
