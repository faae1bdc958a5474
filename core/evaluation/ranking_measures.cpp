#include "core/evaluation/ranking_measures.h"

#include <cmath>
#include <functional>

#include "core/data/dataset.h"

namespace dyad {
namespace {

constexpr std::array<size_t, 3> cuts = {1, 3, ranked_answers};

/// Where each measure's cuts begin among the names.
constexpr size_t precision = 0;
constexpr size_t ndcg = precision + cuts.size();
constexpr size_t psp = ndcg + cuts.size();
constexpr size_t recall = psp + cuts.size();

/// By place, the weight of the answer if it is right, and else 0.
using Gains = std::array<double, ranked_answers>;

Gains gains_of(std::span<const uint32_t> truths, std::span<const uint32_t> answers,
               const InversePropensities& weights) {
  Gains gains = {};
  for (size_t place = 0; place < std::min(answers.size(), gains.size()); ++place) {
    const uint32_t answer = answers[place];
    const bool is_new = answer != no_id && std::ranges::count(answers.first(place), answer) == 0;
    if (is_new && std::ranges::count(truths, answer) > 0) gains[place] = weights[answer];
  }
  return gains;
}

Gains best_gains(std::span<const uint32_t> truths, const InversePropensities& weights) {
  std::vector<double> all;
  for (const uint32_t truth : truths) all.push_back(weights[truth]);
  Gains gains = {};
  std::ranges::partial_sort_copy(all, gains, std::greater());
  return gains;
}

struct Sums {
  double right = 0;
  double discounted = 0;
  double weighted = 0;
};

Sums sums_of(const Gains& gains, size_t cut) {
  Sums sums;
  for (size_t place = 0; place < cut; ++place) {
    if (gains[place] == 0) continue;
    sums.right += 1;
    sums.discounted += 1 / std::log2(2 + place);
    sums.weighted += gains[place];
  }
  return sums;
}

}  // namespace

RankingTally RankingTally::of_row(std::span<const uint32_t> truths, std::span<const uint32_t> answers,
                                  const InversePropensities& weights) {
  const Gains given = gains_of(truths, answers, weights);
  const Gains best = best_gains(truths, weights);
  RankingTally tally;
  tally.rows_ = 1;
  tally.labels_ = truths.size();
  tally.possible_.fill(1);
  for (size_t index = 0; index < cuts.size(); ++index) {
    const Sums got = sums_of(given, cuts[index]);
    const Sums most = sums_of(best, cuts[index]);
    tally.gained_[precision + index] = got.right;
    tally.possible_[precision + index] = static_cast<double>(cuts[index]);
    tally.gained_[ndcg + index] = got.discounted / most.discounted;
    tally.gained_[psp + index] = got.weighted;
    tally.possible_[psp + index] = most.weighted;
    tally.gained_[recall + index] = got.right / static_cast<double>(truths.size());
  }
  return tally;
}

RankingTally& RankingTally::operator+=(const RankingTally& other) {
  std::ranges::transform(gained_, other.gained_, gained_.begin(), std::plus());
  std::ranges::transform(possible_, other.possible_, possible_.begin(), std::plus());
  rows_ += other.rows_;
  labels_ += other.labels_;
  return *this;
}

RankingMeasures RankingTally::measures() const {
  RankingMeasures measures = {};
  if (rows_ > 0) std::ranges::transform(gained_, possible_, measures.begin(), std::divides());
  return measures;
}

}  // namespace dyad
