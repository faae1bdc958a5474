#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/data/sparse.h"

namespace dyad {

/// Stands for no class, term or row.
inline constexpr uint32_t no_id = std::numeric_limits<uint32_t>::max();

/// Training rows. Terms and classes are numbered from 0, and every class has a row.
struct Dataset {
  SparseRows rows;
  Array<uint32_t> labels;
  uint32_t class_count = 0;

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
  explicit ClassMembers(const Dataset& data) : ClassMembers(data.labels.span(), data.class_count) {}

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
