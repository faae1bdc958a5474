#pragma once

#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// Works out features, chosen by name, for every candidate of a shortlist. One for each thread.
class FeatureMaker {
 public:
  /// Each name is that of a feature of the evidence.
  FeatureMaker(std::span<const Evidence> evidence, const std::vector<std::string>& names);

  /// The inputs of a network for so many features: the features, zeros up to a size that suits SIMD, and last a 1.
  static size_t inputs_for(size_t features);

  /// One row of inputs for each candidate. Valid until the next call.
  std::span<float> features_of(const Shortlist& list);

 private:
  struct Step {
    const Learned* learned;
    std::function<void(const KernelJob&)> kernel;
    /// Its first row of `by_feature_`.
    size_t first;
  };

  void lay_out(size_t width);

  std::vector<Step> steps_;
  /// The rows of `by_feature_` that kernels fill; one of zeros and one of ones follow. And the row of each input.
  size_t row_count_ = 0;
  std::vector<size_t> rows_;
  Columns columns_;
  size_t width_ = 0;
  AlignedVector<float> by_feature_;
  /// Where each of `rows_` starts at this width.
  std::vector<size_t> starts_;
  AlignedVector<float> by_candidate_;
};

}  // namespace dyad
