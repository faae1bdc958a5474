#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/data/label_sets.h"
#include "core/data/sparse.h"

namespace dyad {

/// Stands for no class, term or row.
inline constexpr uint32_t no_id = std::numeric_limits<uint32_t>::max();

/// Training rows. Terms and classes are numbered from 0, and every class has a row.
struct Dataset {
  SparseRows rows;
  Array<uint32_t> labels;
  uint32_t class_count = 0;
  /// Only for a method that takes sets: where each row's labels begin, and last their number. Else a row has one.
  Array<uint64_t> label_offsets = {};

  bool has_sets() const { return !label_offsets.empty(); }
  LabelSets label_sets() const { return {labels, label_offsets}; }
  std::span<const uint32_t> labels_of(size_t row) const {
    return has_sets() ? labels.span().subspan(label_offsets[row], label_offsets[row + 1] - label_offsets[row])
                      : labels.span().subspan(row, 1);
  }
  double labels_a_row() const { return static_cast<double>(labels.size()) / static_cast<double>(size()); }
  size_t size() const { return rows.size(); }
  uint32_t term_count() const { return rows.columns; }
  /// The rows of each class.
  std::vector<uint32_t> class_sizes() const;

  /// Throws unless the rows are well formed and finite and the labels fit them.
  void validate() const;
};

/// The rows of each class, in ascending order.
class ClassMembers {
 public:
  ClassMembers(std::span<const uint32_t> labels, uint32_t class_count);
  ClassMembers(const LabelSets& sets, uint32_t class_count);
  explicit ClassMembers(const Dataset& data) : ClassMembers(data.label_sets(), data.class_count) {}

  std::span<const uint32_t> operator[](size_t label) const {
    return {rows_.data() + offsets_[label], offsets_[label + 1] - offsets_[label]};
  }
  uint32_t class_count() const { return static_cast<uint32_t>(offsets_.size() - 1); }
  size_t row_count() const { return rows_.size(); }

 private:
  std::vector<size_t> offsets_;
  std::vector<uint32_t> rows_;
};

}  // namespace dyad
