#pragma once

#include <span>

#include "core/base/aligned_vector.h"
#include "core/storage/model_file.h"

namespace dyad {

/// The scorer that all classes share: one hidden layer of ReLU units. An input that is always 1 is its bias.
struct Network {
  size_t inputs = 0;
  size_t units = 0;
  /// One row of `units` weights for each input, and a last row for the output.
  AlignedVector<float> weights;

  std::span<const float> output_weights() const { return std::span(weights).last(units); }

  /// Scores rows of `inputs` features each. Leaves the units' activations in `hidden`.
  void score(std::span<const float> features, AlignedVector<float>& hidden, std::span<float> scores) const;

  /// Adds the gradient of Σ error × score to `gradient`; `hidden` is from score(), and is spent.
  void add_gradient(std::span<const float> features, AlignedVector<float>& hidden, std::span<const float> errors,
                    std::span<float> gradient) const;

  void save(ModelWriter& writer) const;
  static Network load(const ModelReader& reader, size_t inputs);
};

/// Turns scores into probabilities, beside one more outcome, "none of these", whose score is `outside`.
/// Returns the probability of that outcome.
float softmax_with_outside(std::span<float> scores, float outside);

/// The same where any number of the outcomes may hold: each stands alone against `outside`.
void logistic_with_outside(std::span<float> scores, float outside);

}  // namespace dyad
