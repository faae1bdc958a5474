#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/reduction/dyad/query.h"

namespace dyad {

/// A class that is worth scoring.
struct Proposal {
  uint32_t label;
  /// Only shared terms speak for it, so it is dropped if it turns out to have none.
  bool needs_shared_term = false;
  /// A training row to take out of the class, or no_id. Lessons set it; a source does not.
  uint32_t without = no_id;
};

/// A training row that is near the query.
struct Neighbour {
  uint32_t row;
  uint32_t label;
  float cosine = 0;
  /// The same in the words alone, and in the n-grams alone.
  float word_cosine = 0;
  float gram_cosine = 0;
  /// The share of each side's squared length that is in the shared terms.
  float query_covered = 0;
  float row_covered = 0;
};

/// One way to find classes for a document. One for each thread, so it may keep scratch space.
class CandidateSource {
 public:
  virtual ~CandidateSource() = default;

  /// Appends at most `count` distinct classes, best first: those that it would find had it never seen
  /// `query.left_out.rows`.
  virtual void propose(const Query& query, size_t count, std::vector<Proposal>& proposals) = 0;
  /// The rows on which the last proposals rest, nearest first, so that features need not search for them again.
  virtual std::span<const Neighbour> neighbours() const { return {}; }
};

/// The proposals of several sources, each class once, in the order in which they were first made.
class CandidateUnion {
 public:
  /// Every source is asked for `extra` classes beyond the count and its own limit.
  explicit CandidateUnion(size_t extra = 0) : extra_(extra) {}

  /// Only a source that reads the text is asked about a query without a known term. Any other would be guessing, and
  /// the row must be left without an answer.
  void add(std::unique_ptr<CandidateSource> source, bool reads_text, size_t most_proposals = SIZE_MAX) {
    sources_.push_back({std::move(source), reads_text, most_proposals});
  }

  /// At most `count` from each source. The caller may change the result, which is valid until the next call.
  std::vector<Proposal>& propose(const Query& query, size_t count);
  /// Those of the source that had any, in the last call.
  std::span<const Neighbour> neighbours() const { return neighbours_; }

 private:
  struct Member {
    std::unique_ptr<CandidateSource> source;
    bool reads_text;
    size_t most_proposals;
  };

  size_t extra_;
  std::vector<Member> sources_;
  std::vector<Proposal> joined_;
  std::vector<Proposal> more_;
  std::span<const Neighbour> neighbours_;
};

inline auto find_class(std::vector<Proposal>& proposals, uint32_t label) {
  return std::find_if(proposals.begin(), proposals.end(), [&](const Proposal& each) { return each.label == label; });
}

}  // namespace dyad
