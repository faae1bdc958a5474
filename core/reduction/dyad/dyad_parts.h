#pragma once

#include "core/index/class_index.h"
#include "core/reduction/dyad/blend.h"
#include "core/reduction/dyad/scorer.h"

namespace dyad {

/// What `dyad` learns.
struct DyadParts {
  ClassIndex index;
  std::vector<Evidence> evidence = {};
  Scorer scorer = {};
  /// The class SVMs' weights, one for each entry of index.statistics.terms; none if the blend does not use them.
  Array<float> svm_weights = {};
  Blend blend = {};
  /// Of the held-out rows, most probable first.
  Array<Confidence> held_out = {};
};

}  // namespace dyad
