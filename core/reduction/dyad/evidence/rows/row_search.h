#pragma once

#include "core/reduction/dyad/evidence/rows/row_comparer.h"

namespace dyad {

/// Finds the training rows that are nearest to a query. One for each thread.
class RowSearch {
 public:
  explicit RowSearch(const RowStore& store) : store_(store), sums_(store.labels.size()), comparer_(store) {}

  /// Nearest first, and without the rows that the query leaves out. A row stands once for each of its labels. Valid
  /// until the next call.
  std::span<const Neighbour> find(const Query& query);

 private:
  struct RareTerm {
    RoundedRow postings;
    float weight;
  };

  void choose_rare_terms(const Query& query);
  void sum_rare_terms(const Query& query);
  std::span<const Neighbour> with_every_label();

  const RowStore& store_;
  /// The query's entries, rarest first.
  std::vector<uint64_t> order_;
  std::vector<RareTerm> rare_terms_;
  /// Each row's product with the query's rare terms. All are 0 between searches.
  std::vector<float> sums_;
  std::vector<uint32_t> reached_;
  std::vector<float> reached_sums_;
  TopSelector selector_;
  RowComparer comparer_;
  std::vector<Neighbour> neighbours_;
  std::vector<Neighbour> labelled_;
};

}  // namespace dyad
