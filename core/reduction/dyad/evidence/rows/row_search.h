#pragma once

#include "core/reduction/dyad/evidence/rows/row_store.h"

namespace dyad {

/// Finds the training rows that are nearest to a query. One for each thread.
class RowSearch {
 public:
  explicit RowSearch(const RowStore& store)
      : store_(store), sums_(store.labels.size()), query_weights_(store.rows.columns()) {}

  /// Nearest first, and without the rows that the query leaves out. Valid until the next call.
  std::span<const Neighbour> find(const Query& query);

 private:
  /// Sums over all terms, the words and the n-grams.
  struct ByKind {
    float all = 0;
    float words = 0;
    float grams = 0;
  };

  struct RareTerm {
    RoundedRow postings;
    float weight;
  };

  void add(ByKind& sums, uint32_t term, float value) const;
  void choose_rare_terms(const Query& query);
  void sum_rare_terms(const Query& query);
  Neighbour compare(uint32_t row);

  const RowStore& store_;
  /// A heap of the query's entries, the rarest on top.
  std::vector<uint64_t> order_;
  std::vector<RareTerm> rare_terms_;
  /// Each row's product with the query's rare terms. All are 0 between searches.
  std::vector<float> sums_;
  std::vector<uint32_t> reached_;
  std::vector<float> reached_sums_;
  TopSelector selector_;
  /// For each term of the model. All are 0 between searches.
  ArrayBuilder<float> query_weights_;
  std::vector<Neighbour> neighbours_;
  ByKind query_squares_;
};

}  // namespace dyad
