#include "core/evaluation/bootstrap.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/random.h"

namespace dyad {
namespace {

/// `add` puts a row into a tally.
template <class AnyTally>
auto measure_resamples(size_t rows, size_t resamples, const auto& add) {
  std::vector<decltype(AnyTally().measures())> measures(resamples);
  parallel_for(resamples, 8, [&](size_t resample) {
    Random random(rows, resample);
    AnyTally tally;
    for (size_t draw = 0; draw < rows; ++draw) add(tally, random.below(rows));
    measures[resample] = tally.measures();
  });
  return measures;
}

}  // namespace

std::vector<Measures> bootstrap(std::span<const uint32_t> truths, std::span<const uint32_t> answers, size_t resamples) {
  return measure_resamples<Tally>(truths.size(), resamples,
                                  [&](Tally& tally, size_t row) { tally.add(truths[row], answers[row]); });
}

std::vector<RankingMeasures> bootstrap(std::span<const RankingTally> rows, size_t resamples) {
  return measure_resamples<RankingTally>(rows.size(), resamples,
                                         [&](RankingTally& tally, size_t row) { tally += rows[row]; });
}

std::vector<SetMeasures> bootstrap(std::span<const AnsweredSet> rows, size_t resamples) {
  struct Resample : SetTally {
    SetMeasures measures() const { return {total().f1(), macro_f1()}; }
  };
  return measure_resamples<Resample>(
      rows.size(), resamples, [&](Resample& tally, size_t row) { tally.add(rows[row].truths, rows[row].answers); });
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
