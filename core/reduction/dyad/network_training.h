#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/observer.h"
#include "core/reduction/dyad/network.h"

namespace dyad {

/// One document's candidates.
struct TrainingList {
  /// Squashed, in half precision; one row a candidate, whose last feature is a constant.
  std::span<const uint16_t> features;
  /// The place of the true class, or no_id if it is not there.
  uint32_t truth;
  /// With sets, so many true classes follow each other from there.
  uint32_t truth_count = 1;
};

struct NetworkPlan {
  size_t inputs;
  size_t units;
  size_t passes;
  uint64_t seed;
  /// The inputs after these are ignored, but for the constant.
  size_t used_inputs = inputs;
  bool is_linear = false;
  /// Any number of a list's candidates may be true, and each has a logistic loss of its own.
  bool has_sets = false;
};

/// Minimises the softmax loss, or those, with Adam. The network takes squashed features: their standardisation is
/// folded in.
Network train_network(std::span<const TrainingList> lists, const NetworkPlan& plan, const Observer& observer = {});

}  // namespace dyad
