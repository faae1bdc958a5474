#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/index/class_index.h"
#include "core/index/term_matcher.h"

namespace dyad {

inline constexpr size_t joint_feature_count = 10;
using JointFeatures = std::array<double, joint_feature_count>;

/// The paper's table and its authors' script differ in features 4 and 10.
enum class FeatureSet { paper, script };

std::vector<std::string> joint_feature_names(FeatureSet set);

/// Computes φ(x, y) for one document against many classes. One for each thread.
class JointFeatureMaker {
 public:
  JointFeatureMaker(const ClassIndex& index, FeatureSet set) : index_(index), set_(set), matcher_(index.term_count()) {}

  /// Returns v(x), which is valid until the next call.
  Row set_document(Row counts);
  JointFeatures against(uint32_t label);

 private:
  const ClassIndex& index_;
  FeatureSet set_;
  TermMatcher matcher_;
  std::vector<float> weights_;
  std::vector<double> idf_;
  std::vector<double> rarity_;  // L / F_t
};

}  // namespace dyad
