#pragma once

#include "core/evaluation/test_run.h"

namespace dyad {

/// How the test rows whose classes lie on one level of the taxonomy, or below it, fare on that level.
struct LevelResult {
  uint32_t level;
  uint64_t rows = 0;
  /// Those whose best guess is of the right class of this level, or below it.
  uint64_t right = 0;
  /// When backing off at the thresholds: those that are answered this deep or deeper, and those of them that are right
  /// on this level.
  uint64_t answered = 0;
  uint64_t answered_rightly = 0;
};

/// From the top. None for a model without a taxonomy.
std::vector<LevelResult> results_by_level(const Classifier& classifier, const TestRun& run,
                                          const Thresholds& thresholds);

/// The share of all rows that get a coarse answer, and the share of those that are right.
Coverage coarse_coverage(const TestRun& run, const Thresholds& thresholds);

}  // namespace dyad
