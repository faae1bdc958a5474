#include "core/reduction/sampling.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace dyad::testing {
namespace {

template <class Key>
double chi_square_against_uniform(const std::map<Key, double>& counts) {
  double mean = 0;
  for (const auto& entry : counts) mean += entry.second / static_cast<double>(counts.size());
  double sum = 0;
  for (const auto& entry : counts) sum += (entry.second - mean) * (entry.second - mean) / mean;
  return sum;
}

// Chi-square with nine degrees of freedom exceeds this once in a thousand.
constexpr double critical_value = 27.9;

const std::vector<uint32_t> labels = {0, 1, 1, 2, 2, 2, 2, 2};

TEST(Sampling, BalancedGivesEveryClassItsQuotaAndRepeatsOnlyWhenItMust) {
  const ClassMembers members(labels, 3);
  std::map<std::set<uint32_t>, double> subsets;
  for (uint64_t seed = 0; seed < 5000; ++seed) {
    const std::vector<uint32_t> drawn = draw_balanced(members, 3, seed);
    ASSERT_EQ(drawn.size(), 9U);
    ASSERT_EQ(std::set(drawn.begin(), drawn.begin() + 3), (std::set<uint32_t>{0}));
    ASSERT_EQ(std::set(drawn.begin() + 3, drawn.begin() + 6), (std::set<uint32_t>{1, 2}));
    ++subsets[{drawn.begin() + 6, drawn.end()}];
  }
  EXPECT_EQ(subsets.size(), 10U);  // five choose three
  EXPECT_LT(chi_square_against_uniform(subsets), critical_value);
}

TEST(Sampling, ProportionalFollowsClassSizeWithAtLeastOne) {
  std::vector<double> means(3);
  for (uint64_t seed = 0; seed < 5000; ++seed) {
    for (const uint32_t row : draw_proportional(ClassMembers(labels, 3), 2, seed)) means[labels[row]] += 1.0 / 5000;
  }
  EXPECT_NEAR(means[0], 1, 1e-9);
  EXPECT_NEAR(means[1], 6 * 2 / 8.0, 0.03);
  EXPECT_NEAR(means[2], 6 * 5 / 8.0, 0.03);
}

TEST(Sampling, EverySetOfRivalsIsEquallyLikely) {
  RivalSampler sampler(6);
  std::map<std::set<uint32_t>, double> subsets;
  for (uint64_t stream = 0; stream < 10'000; ++stream) {
    Random random(1, stream);
    const auto drawn = sampler.draw(2, 2, random);
    const std::set<uint32_t> rivals(drawn.begin(), drawn.end());
    ASSERT_TRUE(rivals.size() == 2 && !rivals.contains(2) && *rivals.rbegin() < 6);
    ++subsets[rivals];
  }
  EXPECT_EQ(subsets.size(), 10U);
  EXPECT_LT(chi_square_against_uniform(subsets), critical_value);
}

TEST(Sampling, TooManyRivalsMeansAllOtherClasses) {
  RivalSampler sampler(4);
  Random random(1);
  const auto drawn = sampler.draw(1, 99, random);
  EXPECT_EQ(std::multiset(drawn.begin(), drawn.end()), (std::multiset<uint32_t>{0, 2, 3}));
}

}  // namespace
}  // namespace dyad::testing
