#pragma once

#include <span>

#include "experiments/compare/samples.h"

namespace dyad {

struct Comparison {
  /// The figures that moved, as a table, and a count of those that did not.
  std::string markdown;
  size_t regressions = 0;
};

/// A figure of `before` that `after` lacks is a regression.
Comparison compare(const Samples& before, const Samples& after);

/// Whether one sample lies above the other by more than chance: the Mann-Whitney test, two-sided at 5%. Of samples
/// of one size, that takes four values on each side.
bool differ_significantly(std::span<const double> a, std::span<const double> b);

}  // namespace dyad
