#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/index/class_index.h"
#include "core/index/term_matcher.h"
#include "core/reduction/dyad/topics.h"

namespace dyad {

/// A term of the document, with the training set's totals for it.
struct QueryTerm {
  uint32_t term;
  float weight;  ///< v(x)_t
  TermTotals totals;
};

/// A term that the document shares with a candidate.
struct SharedTerm {
  Match place;
  ClassTerm in_class;
};

struct Candidate {
  uint32_t label;
  float cosine;
  ClassTotals totals;
  /// Its stretch of Shortlist::shared.
  uint32_t begin;
  uint32_t end;
  /// The training row that it is without, or no_id.
  uint32_t without;
};

/// A document beside its candidates, with every count that the features read. The nearest centroid is first.
struct Shortlist {
  std::vector<QueryTerm> query;
  std::vector<Candidate> candidates;
  std::vector<SharedTerm> shared;
  /// The sum of the topic vectors of each candidate's documents.
  std::vector<TopicVector> topics;
  double documents = 0;  ///< m
  double length = 0;     ///< L
  double classes = 0;    ///< K

  std::span<const SharedTerm> shared_with(const Candidate& candidate) const {
    return std::span(shared).subspan(candidate.begin, candidate.end - candidate.begin);
  }
};

/// The training rows, ready to be taken out of the statistics that they are part of.
struct LeavingOut {
  const Dataset& data;
  /// v(x) of every row.
  SparseRows weighted;
  ClassMembers members;
  /// The totals of each row's class without the row.
  std::vector<ClassTotals> remainders;

  LeavingOut(const Dataset& rows, const ClassIndex& index);
};

/// Finds a document's candidates. One for each thread; a result is valid until the next call.
class ShortlistMaker {
 public:
  ShortlistMaker(const ClassIndex& index, const Topics& topics)
      : index_(index), topics_(topics), matcher_(index.term_count()) {}

  /// At most `count` candidates, each of which shares a term with the document.
  const Shortlist& find(Row counts, size_t count);

  /// The same for a training row, as if the statistics had never seen it. With a `thinning` seed, every rival is
  /// also without one of its rows, so that a class's size does not give away which is the true one.
  const Shortlist& find_left_out(const LeavingOut& rows, uint32_t row, size_t count, std::optional<uint64_t> thinning);

  /// Adds one class to the last shortlist of find(), shared terms or not, unless it is there. Returns its place.
  size_t include(uint32_t label);

  /// The first stage's best `count` classes for the last document, candidates or not.
  std::span<const Scored> nearest(size_t count) { return search_.selector.select(scores_, count); }

 private:
  void set_query(Row counts);
  Candidate compare(uint32_t label, const LeavingOut* rows, uint32_t without);
  void keep_if_sharing(const Candidate& candidate);
  void finish(const LeavingOut* rows);

  const ClassIndex& index_;
  const Topics& topics_;
  TermMatcher matcher_;
  SearchScratch search_;
  std::span<float> scores_;
  Shortlist list_;
  std::vector<uint32_t> terms_;
  std::vector<float> counts_;
  std::vector<float> weights_;
  std::vector<ClassTerm> removed_;
};

/// An index whose first stage is that of `dyad`: centroids that are flattened, and lean a little to large classes.
ClassIndex shortlist_index(const Weighting& weighting, const ClassStatistics& statistics);

}  // namespace dyad
