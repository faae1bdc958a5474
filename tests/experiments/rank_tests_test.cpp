#include "experiments/rank_tests.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/base/random.h"

namespace dyad::testing {
namespace {

using Values = std::vector<double>;

Values with_ties(Random& random, size_t count) {
  Values values(count);
  for (double& value : values) value = static_cast<double>(random.below(7)) - 2;
  return values;
}

/// The share of the allowed subsets of the ranks whose sum is at least as far from their mean as that of `found`.
double by_enumeration(const Values& ranks, unsigned found, bool only_of_its_size) {
  const auto sum_of = [&](unsigned subset) {
    double sum = 0;
    for (size_t place = 0; place < ranks.size(); ++place) sum += (subset >> place & 1U) * ranks[place];
    return sum;
  };
  Values sums;
  for (unsigned subset = 0; subset < 1U << ranks.size(); ++subset) {
    if (!only_of_its_size || std::popcount(subset) == std::popcount(found)) sums.push_back(sum_of(subset));
  }
  const auto count = static_cast<double>(sums.size());
  const double mean = std::accumulate(sums.begin(), sums.end(), 0.0) / count;
  const auto is_extreme = [&](double sum) { return std::abs(sum - mean) >= std::abs(sum_of(found) - mean) - 1e-9; };
  return static_cast<double>(std::count_if(sums.begin(), sums.end(), is_extreme)) / count;
}

TEST(RankTests, GiveTheTextbookValues) {
  EXPECT_EQ(midranks(Values{5, 1, 5, 2}), (Values{3.5, 1, 3.5, 2}));
  EXPECT_DOUBLE_EQ(mann_whitney_p(Values{1, 2, 3}, Values{4, 5, 6}), 0.1);
  EXPECT_DOUBLE_EQ(mann_whitney_p(Values{5, 6, 7, 8}, Values{1, 2, 3, 4}), 2.0 / 70);
  EXPECT_DOUBLE_EQ(wilcoxon_p(Values{1, 2, 3, 0, 4, 5, 6}), 2.0 / 64);
  EXPECT_EQ(wilcoxon_p(Values{0, 0}), 1);
  EXPECT_EQ(holm_adjusted(Values{0.25, 0.0625, 0.75, 0.1875}), (Values{0.5625, 0.25, 0.75, 0.5625}));
}

TEST(RankTests, EqualAnEnumerationDespiteTies) {
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    const Values all = with_ties(random, 2 + random.below(9));
    const size_t first = 1 + random.below(all.size() - 1);
    EXPECT_NEAR(mann_whitney_p(std::span(all).first(first), std::span(all).subspan(first)),
                by_enumeration(midranks(all), (1U << first) - 1, true), 1e-12);
    Values sizes;
    unsigned positive = 0;
    for (const double difference : all) {
      if (difference > 0) positive |= 1U << sizes.size();
      if (difference != 0) sizes.push_back(std::abs(difference));
    }
    EXPECT_NEAR(wilcoxon_p(all), by_enumeration(midranks(sizes), positive, false), 1e-12);
  }
}

TEST(RankTests, WinningTheFewestPairsReachesTheLevelAndOneLessDoesNot) {
  for (size_t tests = 1; tests <= 30; ++tests) {
    const auto best_p = [&](size_t pairs) { return holm_adjusted(Values(tests, wilcoxon_p(Values(pairs, 1))))[0]; };
    EXPECT_LE(best_p(fewest_pairs(tests, 0.05)), 0.05);
    EXPECT_GT(best_p(fewest_pairs(tests, 0.05) - 1), 0.05);
  }
}

TEST(RankTests, TheNormalCurveTakesOverSmoothly) {
  Values low(30);
  Values high(30);
  std::iota(low.begin(), low.end(), 0);
  std::iota(high.begin(), high.end(), 4.5);
  const double exact = mann_whitney_p(low, high);
  high.push_back(19.25);
  EXPECT_NEAR(mann_whitney_p(low, high), exact, 0.01);
}

}  // namespace
}  // namespace dyad::testing
