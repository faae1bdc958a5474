#pragma once

#include <span>
#include <vector>

#include "core/base/observer.h"
#include "core/reduction/joint_features.h"

namespace dyad {

/// The binary problem. A pair (a, b) is stored as a - b, because the scorer is linear.
struct Pairs {
  std::vector<float> differences;  ///< joint_feature_count a pair
  std::vector<double> targets;

  size_t size() const { return targets.size(); }
};

struct PairPlan {
  std::span<const uint32_t> rows;
  /// κ, at most K - 1.
  size_t rivals;
  FeatureSet features;
  uint64_t seed;
};

/// For each row (x, y) and each of its rivals k: (φ(x, k), φ(x, y)) with target -1 if k < y, and otherwise
/// (φ(x, y), φ(x, k)) with target +1.
Pairs make_pairs(const Dataset& data, const ClassIndex& index, const PairPlan& plan, const Observer& observer = {});

/// Which standard deviation divides each column. A drawn row is part of its own class, so the pairs are nearly
/// separable, and the scaling decides which of many separators the SVM finds.
enum class PairScaling {
  before_sign,  ///< that of φ(x, y) - φ(x, k)
  after_sign,   ///< that of the pairs as they are stored, which takes in the mean difference too
};

/// The weights of the linear scorer f, from an SVM without bias on the standardised differences.
JointFeatures fit_pair_scorer(Pairs pairs, double cost, const Observer& observer = {},
                              PairScaling scaling = PairScaling::after_sign);

/// Throws TooLargeError if so many pairs cannot be made and learned from.
void require_memory_for_pairs(double pairs);

}  // namespace dyad
