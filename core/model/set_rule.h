#pragma once

#include "core/model/classifier.h"

namespace dyad {

/// Says how many of a row's first answers are its set of labels.
struct SetRule {
  double threshold;
  size_t fewest;
  size_t most;

  /// The first answer, and those that reach the threshold of the best F1 on held-out or checked rows. Without
  /// probabilities for each label, as many as the training rows had on average.
  static SetRule usual(const Classifier& classifier);

  /// With a least probability or a precision, a set may be empty. Throws if they cannot be had.
  static SetRule chosen(const Classifier& classifier, std::optional<double> least, std::optional<double> precision,
                        const Observer& observer);

  /// The ranking has at least `most` answers.
  size_t size_of_set(std::span<const Scored> ranking) const;
};

}  // namespace dyad
