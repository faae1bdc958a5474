#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/evaluation/measures.h"
#include "core/evaluation/ranking_measures.h"

namespace dyad {

struct AnsweredSet {
  std::span<const uint32_t> truths;
  std::vector<uint32_t> answers;
};

struct SetMeasures {
  double micro_f1;
  double macro_f1;
};

/// The measures on resamples of the rows. The resamples depend only on the number of rows, so those of two methods
/// on one test set are paired.
std::vector<Measures> bootstrap(std::span<const uint32_t> truths, std::span<const uint32_t> answers, size_t resamples);
std::vector<RankingMeasures> bootstrap(std::span<const RankingTally> rows, size_t resamples);
std::vector<SetMeasures> bootstrap(std::span<const AnsweredSet> rows, size_t resamples);

/// Takes one measure's resamples for each seed, and gives each resample's mean over seeds that are drawn anew for it.
/// The draws depend only on the number of seeds, so two methods stay paired.
std::vector<double> resample_seeds(const std::vector<std::vector<double>>& by_seed);

/// Whether the 95% percentile interval of the paired differences lies wholly above 0.
bool is_significantly_ahead(std::span<const double> leader, std::span<const double> other);

}  // namespace dyad
