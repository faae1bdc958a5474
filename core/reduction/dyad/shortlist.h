#pragma once

#include <vector>

#include "core/base/aligned_vector.h"
#include "core/reduction/dyad/candidates.h"

namespace dyad {

struct Candidate {
  uint32_t label;
  /// The training row that has been taken out of the class, or no_id, and that row's v(x). Evidence with counts of its
  /// own must take it out of those too.
  uint32_t without = no_id;
  Row removed = {};
  ClassTotals totals = {};
  /// With the centroid.
  float cosine = 0;
  /// The product with the class SVM's weights, if there are any.
  float svm = 0;
};

/// A document beside its candidates, with every count that the features read.
/// In a lesson the true class comes first, so no feature may depend on a candidate's place.
struct Shortlist {
  /// The rows of `shared` for each term.
  enum Part { counts, documents, weights, part_count };
  /// The widest SIMD vector.
  static constexpr size_t width_step = 16;

  const Query* query = nullptr;
  std::vector<Candidate> candidates;
  /// Nearest first. One may be of no candidate, or be the row that its class is `without`.
  std::span<const Neighbour> neighbours;
  /// At least the number of candidates, and a multiple of width_step.
  size_t width = 0;
  /// What the candidates have of the query's terms, or 0, laid out for SIMD: rows of `width`, one column a candidate.
  AlignedVector<float> shared;

  size_t start_of(size_t term, Part part) const { return (part_count * term + part) * width; }

  /// What the candidate at `place` has of the query's term number `term`.
  ClassTerm term_of(size_t place, size_t term) const {
    return {shared[start_of(term, counts) + place], shared[start_of(term, documents) + place],
            shared[start_of(term, weights) + place]};
  }
};

}  // namespace dyad
