#pragma once

#include "core/index/term_fetcher.h"
#include "core/reduction/dyad/candidates.h"
#include "core/reduction/dyad/shortlist.h"

namespace dyad {

/// Fetches the statistics of proposed classes. One for each thread.
class Gatherer {
 public:
  /// `svm_weights` is empty, or has one weight for each entry of the statistics.
  Gatherer(const ClassIndex& index, const Array<float>& svm_weights)
      : index_(index),
        fetcher_(index.packed ? packed_fetcher(*index.packed) : exact_fetcher(index.statistics, svm_weights)) {}

  /// Keeps the order, and drops a class that has no row left, or lacks the shared term that it needs.
  /// Valid until the next call.
  const Shortlist& gather(const Query& query, std::span<const Proposal> proposals,
                          std::span<const Neighbour> neighbours);

 private:
  FetchedTerms table() { return {list_.shared.data(), list_.width, svm_products_.data()}; }
  void take_row_out(Candidate& candidate, size_t column);
  void sum_columns();
  void move_column(size_t from, size_t to);

  const ClassIndex& index_;
  std::unique_ptr<TermFetcher> fetcher_;
  Shortlist list_;
  std::vector<uint32_t> labels_;
  std::vector<Candidate> proposed_;
  /// For each proposal: its products with the query, its rows of the query's terms, and the v(x) of a row taken out.
  std::vector<float> svm_products_;
  std::vector<float> products_;
  std::vector<float> documents_;
  std::vector<std::vector<float>> removed_weights_;
  Remainder remainder_;
};

}  // namespace dyad
