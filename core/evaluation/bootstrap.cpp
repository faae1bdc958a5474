#include "core/evaluation/bootstrap.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/random.h"

namespace dyad {

std::vector<Measures> bootstrap(std::span<const uint32_t> truths, std::span<const uint32_t> answers, size_t resamples) {
  std::vector<Measures> measures(resamples);
  parallel_for(resamples, 8, [&](size_t resample) {
    Random random(truths.size(), resample);
    Tally tally;
    for (size_t draw = 0; draw < truths.size(); ++draw) {
      const size_t row = random.below(truths.size());
      tally.add(truths[row], answers[row]);
    }
    measures[resample] = tally.measures();
  });
  return measures;
}

std::vector<double> resample_seeds(const std::vector<std::vector<double>>& by_seed) {
  size_t resamples = by_seed.empty() ? 0 : by_seed[0].size();
  for (const std::vector<double>& values : by_seed) resamples = std::min(resamples, values.size());
  std::vector<double> means(resamples);
  for (size_t resample = 0; resample < resamples; ++resample) {
    // Inverted, so that these draws are never those of the rows.
    Random random(~by_seed.size(), resample);
    for (size_t draw = 0; draw < by_seed.size(); ++draw)
      means[resample] += by_seed[random.below(by_seed.size())][resample];
    means[resample] /= static_cast<double>(by_seed.size());
  }
  return means;
}

bool is_significantly_ahead(std::span<const double> leader, std::span<const double> other) {
  if (leader.size() != other.size()) return false;
  size_t not_ahead = 0;
  for (size_t resample = 0; resample < leader.size(); ++resample)
    not_ahead += leader[resample] <= other[resample] ? 1 : 0;
  return 40 * not_ahead < leader.size();
}

}  // namespace dyad
