#pragma once

#include "core/index/class_statistics.h"

namespace dyad {

/// Adds up one class's rows after another. One for each thread; a result is valid until the next call.
class ClassAccumulator {
 public:
  explicit ClassAccumulator(const SparseRows& rows)
      : rows_(rows), marks_(rows.columns / word_bits + 1), places_(rows.columns) {}

  /// The distinct terms of these rows, in no order.
  std::span<uint32_t> terms_of(std::span<const uint32_t> members);
  std::span<const uint32_t> sorted_terms_of(std::span<const uint32_t> members);
  /// Writes those, and adds to a sum for each.
  void add_up(std::span<const uint32_t> members, const Weighting& weighting, uint32_t* ids, ClassTerm* sums);

 private:
  static constexpr size_t word_bits = 64;

  const SparseRows& rows_;
  std::vector<uint64_t> marks_;
  ArrayBuilder<uint32_t> places_;
  std::vector<uint32_t> terms_;
  std::vector<uint32_t> spare_;
  std::vector<float> weights_;
};

}  // namespace dyad
