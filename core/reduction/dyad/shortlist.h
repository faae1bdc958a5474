#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/index/term_matcher.h"
#include "core/reduction/dyad/dyad_parts.h"
#include "core/reduction/dyad/leaving_out.h"

namespace dyad {

/// A term of the document, with the training set's totals for it.
struct QueryTerm {
  uint32_t term;
  float weight;  ///< v(x)_t
  TermTotals totals;
};

struct Candidate {
  uint32_t label;
  float cosine;
  /// The product with the class SVM's weights, if there are any.
  float svm;
  ClassTotals totals;
  /// The sum of the topic vectors of its documents.
  TopicVector topics;
};

/// A document beside its candidates, with every count that the features read.
struct Shortlist {
  std::vector<QueryTerm> query;
  std::vector<Candidate> candidates;
  /// At least the number of candidates, and a multiple of 32.
  size_t width = 0;
  /// What the candidates have of the document's terms, or 0, laid out for SIMD: for each term a row of counts, a row
  /// of documents and a row of weights, each `width` long.
  std::vector<float> shared;
  double documents = 0;  ///< m
  double length = 0;     ///< L
  double classes = 0;    ///< K
};

/// Finds a document's candidates. One for each thread; a result is valid until the next call.
class ShortlistMaker {
 public:
  explicit ShortlistMaker(const DyadParts& parts) : parts_(parts), matcher_(parts.index.term_count()) {}

  /// At most `count` candidates, each of which shares a term with the document.
  const Shortlist& find(Row counts, size_t count);

  /// The same for a training row, as if the statistics had never seen it.
  const Shortlist& find_left_out(const LeavingOut& rows, uint32_t row, size_t count);

  /// The shortlist of find() with one more class, shared terms or not, unless it is there. Also gives its place.
  std::pair<const Shortlist&, size_t> find_with(Row counts, size_t count, uint32_t label);

  /// The first stage's best `count` classes for the last document, candidates or not.
  std::span<const Scored> nearest(size_t count) { return search_.selector.select(scores_, count); }

 private:
  /// A class and its stretch of matches_.
  struct Matched {
    uint32_t label;
    size_t first;
    size_t count;
  };

  void set_query(Row counts, size_t room);
  void match(uint32_t label);
  void match_nearest(size_t count);
  bool add(const Matched& matched, const Dataset* data = nullptr, uint32_t without = no_id);
  void take_out_of_totals(Row counts, const Candidate& remainder);

  const DyadParts& parts_;
  TermMatcher matcher_;
  SearchScratch search_;
  std::span<float> scores_;
  Shortlist list_;
  std::vector<Match> matches_;
  std::vector<Matched> matched_;
  std::vector<uint32_t> terms_;
  std::vector<float> counts_;
  std::vector<float> weights_;
  std::vector<float> removed_weights_;
  std::vector<ClassTerm> removed_;
};

/// An index whose first stage is that of `dyad`: centroids that are flattened, and lean a little to large classes.
ClassIndex shortlist_index(const Weighting& weighting, const ClassStatistics& statistics, float search_error);

}  // namespace dyad
