#pragma once

#include <span>
#include <vector>

#include "core/reduction/dyad/feature_kernel.h"
#include "core/reduction/dyad/shortlist.h"

namespace dyad {

/// Computes the features of every candidate of a shortlist. One for each thread.
class ListFeatureMaker {
 public:
  explicit ListFeatureMaker(const Topics& topics) : topics_(topics) {}

  /// list_feature_count values for each candidate. Valid until the next call.
  std::span<float> features_of(const Shortlist& list);

 private:
  void describe_terms(const Shortlist& list);
  void describe_classes(const Shortlist& list);
  void relate_topics(const Shortlist& list);

  const Topics& topics_;
  std::vector<kernels::TermFacts> terms_;
  std::vector<float> classes_;
  std::vector<float> affinities_;
  std::vector<TopicVector> term_topics_;
  std::vector<float> candidate_topics_;
  std::vector<float> features_;
};

}  // namespace dyad
