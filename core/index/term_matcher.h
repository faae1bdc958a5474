#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/array_builder.h"
#include "core/index/kernels.h"

namespace dyad {

/// Intersects one query with many classes. One for each thread.
class TermMatcher {
 public:
  explicit TermMatcher(uint32_t term_count) : bitmap_(term_count / 32 + 1), place_of_(term_count) {}

  void set_query(std::span<const uint32_t> terms);

  /// The shared terms, in ascending order. Valid until the next call.
  std::span<const Match> match(std::span<const uint32_t> class_terms);

 private:
  size_t match_by_scan(std::span<const uint32_t> class_terms);
  size_t match_by_search(std::span<const uint32_t> class_terms);

  std::vector<uint32_t> query_;
  std::vector<uint32_t> bitmap_;
  ArrayBuilder<uint32_t> place_of_;  // in the query, for the terms in the bitmap
  std::vector<uint32_t> places_;
  std::vector<Match> matches_;
};

}  // namespace dyad
