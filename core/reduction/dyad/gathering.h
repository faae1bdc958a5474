#pragma once

#include "core/index/term_matcher.h"
#include "core/reduction/dyad/candidates.h"
#include "core/reduction/dyad/shortlist.h"

namespace dyad {

/// Fetches the statistics of proposed classes. One for each thread.
class Gatherer {
 public:
  /// `svm_weights` is empty, or has one weight for each entry of the statistics.
  Gatherer(const ClassIndex& index, const Array<float>& svm_weights)
      : index_(index), svm_weights_(svm_weights), matcher_(index.term_count()) {}

  /// Keeps the order, and drops a class that has no row left, or lacks the shared term that it needs.
  /// Valid until the next call.
  const Shortlist& gather(const Query& query, std::span<const Proposal> proposals,
                          std::span<const Neighbour> neighbours);

 private:
  void match_all(std::span<const Proposal> proposals);
  void take_row_out(Candidate& candidate, std::vector<float>& storage);
  bool fill_column(Candidate& candidate, std::span<const Match> matches);
  const float* svm_of(uint32_t label) const;

  const ClassIndex& index_;
  const Array<float>& svm_weights_;
  TermMatcher matcher_;
  Shortlist list_;
  /// The terms that each proposal shares with the query, and where each proposal's end.
  std::vector<Match> matches_;
  std::vector<size_t> match_ends_;
  Remainder remainder_;
  /// The change that the row in hand makes to each of the query's terms, and the v(x) of each proposal's row.
  std::vector<ClassTerm> changes_;
  std::vector<std::vector<float>> removed_weights_;
};

}  // namespace dyad
