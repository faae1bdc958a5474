#pragma once

#include "core/index/class_index.h"
#include "core/reduction/dyad/blend.h"
#include "core/reduction/dyad/network.h"
#include "core/reduction/dyad/topics.h"

namespace dyad {

/// What `dyad` learns.
struct DyadParts {
  ClassIndex index;
  Topics topics = {};
  /// Without units if there was too little to learn from.
  Network network = {};
  /// The class SVMs' weights, one for each entry of index.statistics.terms; none if the blend does not use them.
  Array<float> svm_weights = {};
  Blend blend = {};
  /// Of the held-out rows, most probable first.
  Array<Confidence> held_out = {};
};

}  // namespace dyad
