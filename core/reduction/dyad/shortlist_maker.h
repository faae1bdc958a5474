#pragma once

#include "core/reduction/dyad/dyad_parts.h"
#include "core/reduction/dyad/gathering.h"

namespace dyad {

/// Takes a document through the sources to its gathered candidates. `count` is the most that each source proposes.
/// One for each thread; a result is valid until the next call.
class ShortlistMaker {
 public:
  explicit ShortlistMaker(const DyadParts& parts)
      : queries_(parts.index),
        sources_(make_sources(parts.evidence, parts.index, parts.extra_candidates)),
        gatherer_(parts.index, parts.svm_weights) {}

  const Shortlist& find(const Document& document, size_t count);

  /// The same with this class among them, shared terms or not.
  const Shortlist& find_with(const Document& document, size_t count, uint32_t label);

  /// The same for the training row `row`, as if the model had never seen it. Its one class, if found, comes first.
  const Shortlist& find_left_out(const Document& document, size_t count, const LeavingOut& rows, uint32_t row);

  /// The same for a variant of that row, with the row still in the model.
  const Shortlist& find_kept_in(const Document& document, size_t count, const LeavingOut& rows, uint32_t row);

 private:
  const Shortlist& gather(const Query& query, std::span<const Proposal> proposals) {
    return gatherer_.gather(query, proposals, sources_.neighbours());
  }

  QueryMaker queries_;
  CandidateUnion sources_;
  Gatherer gatherer_;
};

/// no_id if the class is no candidate.
uint32_t place_of(uint32_t label, const Shortlist& list);

}  // namespace dyad
