#include "core/reduction/dyad/blend.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/random.h"

namespace dyad::testing {
namespace {

constexpr uint32_t class_count = 6;

/// Random opinions, with the true class drawn from the softmax of `truth`. Class 0 is far the largest.
std::vector<HeldOutList> lists_drawn_from(const Blend& truth, size_t count) {
  Random random(1);
  const auto between = [&](double low, double high) {
    return static_cast<float>(low + (high - low) * random.uniform());
  };
  std::vector<HeldOutList> lists(count);
  for (HeldOutList& list : lists) {
    std::vector<double> odds;
    for (uint32_t label = 0; label < class_count; ++label) {
      list.labels.push_back(label);
      list.opinions.push_back({between(-2, 2), between(0, 0.4), between(-1, 1), label == 0 ? 4.0F : 0.0F});
      odds.push_back(std::exp(truth.score(list.opinions.back())));
    }
    odds.push_back(std::exp(truth.outside));
    std::partial_sum(odds.begin(), odds.end(), odds.begin());
    list.truth = std::ranges::upper_bound(odds, random.uniform() * odds.back()) - odds.begin();
  }
  return lists;
}

TEST(ChooseBlend, FindsTheWeightsThatMadeTheData) {
  const Blend truth{.network = 1.5, .cosine = 6, .svm = 2, .log_size = 0.3F, .outside = 3};
  const Blend found = choose_blend(lists_drawn_from(truth, 6000), Goal::accuracy, 0);
  EXPECT_NEAR(found.network, truth.network, 0.1);
  EXPECT_NEAR(found.cosine, truth.cosine, 0.6);
  EXPECT_NEAR(found.svm, truth.svm, 0.15);
  EXPECT_NEAR(found.log_size, truth.log_size, 0.05);
  EXPECT_NEAR(found.outside, truth.outside, 0.3);
}

TEST(ChooseBlend, LeavesOutSvmsThatKnowNothing) {
  EXPECT_EQ(choose_blend(lists_drawn_from({.network = 1.5}, 3000), Goal::accuracy, 0).svm, 0);
}

TEST(ChooseBlend, IsTheNearestCentroidUnderFullCautionOrWithoutRows) {
  const Blend cautious = choose_blend(lists_drawn_from({.network = 1.5}, 3000), Goal::accuracy, 1);
  EXPECT_EQ(cautious.network, 0);
  EXPECT_GT(cautious.cosine, 0);
  EXPECT_EQ(choose_blend({}, Goal::accuracy, 0).network, 0);
}

TEST(ChooseBlend, HoldsBackTheLargeClassForMacroF1) {
  const std::vector<HeldOutList> lists =
      lists_drawn_from({.network = 0.5, .cosine = 3, .log_size = 0.7F, .outside = -3}, 6000);
  const auto lean = [&](Goal goal) {
    const Blend blend = choose_blend(lists, goal, 0);
    return blend.log_size / blend.network;
  };
  EXPECT_LT(lean(Goal::macro_f1), lean(Goal::accuracy) - 0.4);
}

}  // namespace
}  // namespace dyad::testing
