#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/base/array.h"
#include "core/storage/model_file.h"

namespace dyad {

/// The classes of each row, in the order in which they were given.
struct LabelSets {
  /// Those of all rows, row after row.
  Array<uint32_t> ids;
  /// Where each row's begin, and last their number. It may be empty if every row has one.
  Array<uint64_t> offsets = {};

  size_t size() const { return offsets.empty() ? ids.size() : offsets.size() - 1; }
  std::span<const uint32_t> operator[](size_t row) const {
    return offsets.empty() ? ids.span().subspan(row, 1)
                           : ids.span().subspan(offsets[row], offsets[row + 1] - offsets[row]);
  }
  /// The row that the label at this place of `ids` belongs to.
  size_t row_of(size_t place) const;
  /// Whether every row has a label, and the offsets fit the ids.
  bool is_well_formed() const;

  /// Without offsets it saves nothing, and loads as empty.
  void save(ModelWriter& writer, const std::string& name) const;
  static LabelSets load(const ModelReader& reader, const std::string& name, size_t rows, uint32_t class_count);
};

inline bool has_label(std::span<const uint32_t> set, uint32_t label) {
  return std::ranges::find(set, label) != set.end();
}

/// The set under new numbers, without the labels whose number is no_id.
std::vector<uint32_t> renumbered_set(std::span<const uint32_t> set, std::span<const uint32_t> numbers);

class LabelSetsBuilder {
 public:
  void add(std::span<const uint32_t> set) {
    ids_.insert(ids_.end(), set.begin(), set.end());
    offsets_.push_back(ids_.size());
  }
  LabelSets build() && { return {std::move(ids_), std::move(offsets_)}; }

 private:
  std::vector<uint32_t> ids_;
  std::vector<uint64_t> offsets_ = {0};
};

}  // namespace dyad
