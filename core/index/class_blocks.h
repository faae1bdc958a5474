#pragma once

#include <functional>
#include <optional>

#include "core/index/class_statistics.h"

namespace dyad {

/// What each class has of each term, exactly. The table can be the largest thing in training, so a great one is never
/// whole: each reader gets it summed from the rows again, a block of classes at a time.
class ClassBlocks {
 public:
  /// Row 0 of the block is the class `first`.
  using Visit = std::function<void(uint32_t first, const Sparse<ClassTerm>& block)>;

  /// One block. `sizes` has each class's number of rows.
  ClassBlocks(Sparse<ClassTerm> whole, std::vector<double> sizes);
  /// A block has at most so many entries, or one class. `data` must outlive the object.
  ClassBlocks(const Dataset& data, Weighting weighting, size_t block_entries = SIZE_MAX);

  void for_each(const Visit& visit) const;
  /// Their `terms` have no rows, unless there is one block.
  ClassStatistics statistics() const;
  bool is_one_block() const { return whole_.has_value(); }

  Sparse<ClassTerm> whole() const;
  /// Only the terms that are listed for each class, in any order.
  Sparse<ClassTerm> select(std::vector<std::vector<uint32_t>> wanted) const;

 private:
  uint32_t class_count() const { return static_cast<uint32_t>(sizes_.size()); }
  Sparse<ClassTerm> add_up(uint32_t first, uint32_t end) const;

  std::vector<double> sizes_;
  uint32_t term_count_;
  std::optional<Sparse<ClassTerm>> whole_;

  /// What the table is summed from.
  struct Source {
    const SparseRows& rows;
    ClassMembers members;
    Weighting weighting;
    /// Where each class begins in the whole table.
    std::vector<uint64_t> offsets;
    size_t block_entries;
  };
  std::optional<Source> source_;
};

}  // namespace dyad
