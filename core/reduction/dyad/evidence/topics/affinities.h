#pragma once

#include "core/reduction/dyad/evidence/topics/topic_space.h"

namespace dyad {

/// The cosines between a document's terms and its candidates in the topic space. One for each thread.
class Affinities {
 public:
  /// The places in the query of the terms that the space has.
  const std::vector<uint32_t>& placed() const { return placed_.in_document; }
  /// Rows as wide as the shortlist: one for each of those, and a last one for the whole document.
  AlignedVector<float> cosines;
  /// One such row: the length of the sum of each candidate's vectors.
  AlignedVector<float> lengths;

  void find(const TopicSpace& topics, const Shortlist& list);

 private:
  void lay_out(size_t width);
  void place_candidates(const TopicSpace& topics, const Shortlist& list);

  TopicSpace::Placed placed_;
  TopicSpace::Placed of_removed_;
  /// The vectors of the query's terms.
  AlignedVector<TopicVector> terms_;
  /// The candidates' vectors at unit length, and where each starts.
  AlignedVector<TopicVector> by_candidate_;
  std::vector<size_t> starts_;
  /// The same, transposed.
  AlignedVector<float> by_topic_;
};

}  // namespace dyad
