#pragma once

#include "core/reduction/dyad/dyad_parts.h"
#include "core/reduction/dyad/features/feature_maker.h"

namespace dyad {

/// Asks the scorer about the candidates of a shortlist, and sets its scores beside the blend's other inputs.
/// One for each thread.
class OpinionMaker {
 public:
  explicit OpinionMaker(const DyadParts& parts);

  /// Valid until the next call.
  std::span<const Opinions> opinions_of(const Shortlist& list);

 private:
  const Network& network_;
  FeatureMaker features_;
  /// The opinions that are features, and their places among those. A taxonomy's fit stands in for the cosine.
  std::vector<std::pair<float Opinions::*, size_t>> read_off_;
  AlignedVector<float> hidden_;
  std::vector<float> scores_;
  std::vector<Opinions> opinions_;
};

}  // namespace dyad
