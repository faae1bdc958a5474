#pragma once

#include "core/model/model.h"
#include "core/reduction/pairs.h"

namespace dyad {

/// The doubly sampled reduction of Joshi, Amini, Partalas, Iutzeler and Maximov (NIPS 2017), as published.
Method ds_method();

/// The rows and rivals that training draws, so that the bounds can look at the same.
struct DsSample {
  std::vector<uint32_t> rows;
  size_t rivals;
  FeatureSet features;
  uint64_t seed;

  PairPlan plan() const { return {rows, rivals, features, seed}; }
};

DsSample draw_ds_sample(const Dataset& data, const Options& options, uint64_t seed);

}  // namespace dyad
