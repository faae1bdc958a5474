#pragma once

#include <array>

#include "core/reduction/dyad/evidence/rows/row_store.h"

namespace dyad {

/// Measures how alike stored rows are to one query. One for each thread.
class RowComparer {
 public:
  explicit RowComparer(const RowStore& store) : store_(store), weights_(size_t{store.rows.columns()} + 1) {}

  void set_query(Row weighted);
  /// Fills in all of `near` but its row and label.
  void compare(Neighbour& near);

 private:
  /// Over a row's terms: the products with the query, and the row's squares.
  struct Sums {
    float products = 0;
    float squares = 0;
  };

  /// Small enough for the first cache, and few of them are set for a usual query.
  static constexpr size_t hint_count = 4096;

  float weight_of(uint32_t term) { return weights_[(term + 1) * hints_[term % hint_count]]; }

  const RowStore& store_;
  std::vector<uint32_t> query_;
  /// A 0, and then the query's weight for each term of the model.
  ArrayBuilder<float> weights_;
  /// 1 where a term of the query falls. The other terms all read the first weight, and so miss no cache.
  std::array<uint8_t, hint_count> hints_{};
  float word_squares_ = 0;
  float gram_squares_ = 0;
  /// For each number of a row's first terms.
  std::vector<Sums> running_;
};

}  // namespace dyad
