#pragma once

#include "core/index/term_matcher.h"
#include "core/reduction/dyad/evidence/rows/row_store.h"

namespace dyad {

/// Finds the training rows that are nearest to a query. One for each thread.
class RowSearch {
 public:
  explicit RowSearch(const RowStore& store) : store_(store), sums_(store.labels.size()), matcher_(store.rows.columns) {}

  /// Nearest first, and without the rows that the query leaves out. Valid until the next call.
  std::span<const Neighbour> find(const Query& query);

 private:
  /// Sums over the words and over the n-grams.
  struct ByKind {
    float words = 0;
    float grams = 0;
  };

  struct RareTerm {
    Row postings;
    float weight;
  };

  void add(ByKind& sums, uint32_t term, float value) const;
  ByKind squares_of(Row row) const;
  void choose_rare_terms(const Query& query);
  void sum_rare_terms(const Query& query);
  Neighbour compare(const Query& query, uint32_t row);

  const RowStore& store_;
  /// The query's entries, rarest first.
  std::vector<uint64_t> order_;
  std::vector<RareTerm> rare_terms_;
  /// Each row's product with the query's rare terms. All are 0 between searches.
  std::vector<float> sums_;
  std::vector<uint32_t> reached_;
  std::vector<float> reached_sums_;
  TopSelector selector_;
  TermMatcher matcher_;
  std::vector<Neighbour> neighbours_;
  ByKind query_squares_;
};

}  // namespace dyad
