#pragma once

#include <array>

#include "core/reduction/dyad/evidence/rows/id_slots.h"
#include "core/reduction/dyad/evidence/rows/row_store.h"

namespace dyad {

/// Measures how alike stored rows are to one query. One for each thread.
class RowComparer {
 public:
  explicit RowComparer(const RowStore& store) : store_(store) {}

  void set_query(Row weighted);
  /// Fills in all of `near` but its row and label.
  void compare(Neighbour& near);

 private:
  /// Over a row's terms: the products with the query, the row's squares, and each side's squares in the shared terms.
  struct Sums {
    float products = 0;
    float squares = 0;
    float shared_of_query = 0;
    float shared_of_row = 0;
  };

  /// Small enough for the first cache, and few of them are set for a usual query.
  static constexpr size_t hint_count = 8192;

  /// Of the terms from `place` on that are below `end`. It moves `place` past them.
  Sums sum_below(RoundedRow terms, uint32_t end, size_t& place);

  const RowStore& store_;
  /// A hash table of the query's terms. A weight for each term of the model would not stay in the cache.
  std::vector<IdSlot> slots_;
  /// 1 where a term of the query falls. The other terms are not looked up.
  std::array<uint8_t, hint_count> hints_{};
  float word_squares_ = 0;
  float gram_squares_ = 0;
  std::vector<RoundedEntry> hinted_;
};

}  // namespace dyad
