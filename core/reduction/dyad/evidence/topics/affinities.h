#pragma once

#include "core/reduction/dyad/evidence/topics/topic_space.h"

namespace dyad {

/// The cosines between a document's terms and its candidates in the topic space. One for each thread.
class Affinities {
 public:
  /// Rows as wide as the shortlist: one for each term, and a last one for the whole document.
  std::vector<float> cosines;
  /// One such row: the length of the sum of each candidate's vectors.
  std::vector<float> lengths;

  void find(const TopicSpace& topics, const Shortlist& list);

 private:
  void place_candidates(const TopicSpace& topics, const Shortlist& list);

  std::vector<TopicVector> terms_;
  /// One row a topic, at unit length down each column.
  std::vector<float> candidates_;
};

}  // namespace dyad
