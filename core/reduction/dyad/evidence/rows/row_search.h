#pragma once

#include "core/reduction/dyad/evidence/rows/row_comparer.h"

namespace dyad {

/// Finds the training rows that are nearest to a query. One for each thread.
class RowSearch {
 public:
  explicit RowSearch(const RowStore& store) : store_(store), comparer_(store) {}

  /// Nearest first, and without the rows that the query leaves out. A row stands once for each of its labels. Valid
  /// until the next call.
  std::span<const Neighbour> find(const Query& query);

 private:
  struct RareTerm {
    RoundedRow postings;
    float weight;
  };

  void order_terms(const Query& query, size_t most_rows);
  void choose_rare_terms(const Query& query);
  void sum_rare_terms(const Query& query);
  std::span<const Neighbour> with_every_label();

  const RowStore& store_;
  /// The query's entries, rarest first.
  std::vector<uint64_t> order_;
  std::vector<RareTerm> rare_terms_;
  /// The rows' products with the query's rare terms. It is empty between searches.
  std::vector<IdSlot> sums_;
  std::vector<uint32_t> reached_;
  std::vector<float> reached_sums_;
  TopSelector selector_;
  RowComparer comparer_;
  std::vector<Neighbour> neighbours_;
  std::vector<Neighbour> labelled_;
};

}  // namespace dyad
