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

size_t right_count(std::span<const Confidence> answers);
/// The share that are right, not counting `hopeless` wrong ones; 0 if there are no others.
double accuracy_of(std::span<const Confidence> answers, size_t hopeless = 0);

/// Whether so many right answers have the precision, beyond luck.
bool can_promise(double precision, double right, double answered);

/// The lowest threshold that can promise this precision, if any can. The answers from it on have the precision, and are
/// so many that the true one is hardly much lower: 0.87 for 0.9, or 0.75 for 0.8. It is never below half the precision,
/// for sure answers must not carry hopeless ones through. `part` is some of the answers, which must have the
/// precision by themselves too.
std::optional<double> threshold_for(std::span<const Confidence> answers, double precision,
                                    std::span<const Confidence> part = {});

/// The expected calibration error over 15 bins of equal width.
double calibration_error(std::span<const Confidence> answers);

}  // namespace dyad
