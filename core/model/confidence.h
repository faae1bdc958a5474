#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace dyad {

/// An answer's probability, and whether the answer was right.
struct Confidence {
  float probability;
  uint32_t is_right;
};

/// Most probable first, which is the order that the functions below need.
void sort_by_confidence(std::span<Confidence> answers);

/// What answering only from a threshold on gives.
struct Coverage {
  double threshold = 0;
  /// The share of rows answered, and the share of those answers that are right.
  double coverage = 0;
  double precision = 0;
};

Coverage coverage_at(std::span<const Confidence> answers, double threshold);

/// The lowest threshold whose answers have this precision, if any has. One wrong answer more than was seen is allowed
/// for, so that a handful of lucky rows promise nothing.
std::optional<double> threshold_for(std::span<const Confidence> answers, double precision);

/// The expected calibration error over 15 bins of equal width.
double calibration_error(std::span<const Confidence> answers);

}  // namespace dyad
