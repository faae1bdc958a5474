#include "core/model/back_off.h"

#include <gtest/gtest.h>

#include <map>

#include "tests/support/property.h"

namespace dyad::testing {
namespace {

bool lies_under(const ClassTable& table, uint32_t place, uint32_t ancestor) {
  while (place != no_id && place != ancestor) place = table.parent(place);
  return place == ancestor;
}

TEST(BackOff, SumsEachAncestorsClassesAsAPlainWalkDoes) {
  for_all([](Random& random, uint32_t size) {
    std::vector<ClassInfo> classes = {{"0"}};
    while (classes.size() < std::min<size_t>(size, back_off_width)) {
      const std::string parent = random.below(5) == 0 ? "" : classes[random.below(classes.size())].code;
      classes.push_back({std::to_string(classes.size()), "", "", parent});
    }
    const ClassTable table(classes);
    std::vector<Scored> ranking;
    ranking.reserve(table.size());
    for (uint32_t place = 0; place < table.size(); ++place)
      ranking.push_back({place, static_cast<float>(random.uniform() / static_cast<double>(table.size()))});
    sort_by_score(ranking);
    std::map<uint32_t, float> expected;
    for (uint32_t ancestor = 0; ancestor < table.size(); ++ancestor) {
      if (table.is_leaf(ancestor) || !lies_under(table, ranking[0].label, ancestor)) continue;
      for (const Scored& guess : ranking)
        expected[ancestor] += lies_under(table, guess.label, ancestor) ? guess.score : 0;
    }
    std::map<uint32_t, float> found;
    for (const Step& step : BackOff(table, table.codes()).coarse_steps(ranking)) found[step.place] = step.probability;
    return found == expected;
  });
}

/// So many rows whose best guess has the probability 0.4, its parent 0.5 and the top 0.95.
void add_rows(size_t rows, bool is_parent_right, bool is_top_right, std::vector<JudgedStep>& steps) {
  for (size_t row = 0; row < rows; ++row) {
    steps.push_back({0.4F, -1, 0.5F, static_cast<uint8_t>(is_parent_right), 0, 2});
    steps.push_back({0.4F, 0.5F, 0.95F, static_cast<uint8_t>(is_top_right), 0, 1});
  }
}

TEST(BackOff, TakesTheLowestThresholdThatKeepsThePromise) {
  std::vector<JudgedStep> steps;
  add_rows(30, true, true, steps);
  EXPECT_EQ(coarse_threshold(steps, 0.9, 0.9), std::nullopt);
  add_rows(170, true, true, steps);
  EXPECT_EQ(coarse_threshold(steps, 0.9, 0.9), 0.5);
  add_rows(200, false, true, steps);
  EXPECT_EQ(coarse_threshold(steps, 0.9, 0.9), 0.95F);
  add_rows(100, false, false, steps);
  EXPECT_EQ(coarse_threshold(steps, 0.9, 0.9), std::nullopt);
}

TEST(BackOff, RowsWithAnExactAnswerDoNotCarryWrongCoarseOnes) {
  std::vector<JudgedStep> steps(1000, {0.98F, -1, 0.99F, 1, 0, 1});
  add_rows(20, false, false, steps);
  EXPECT_EQ(coarse_threshold(steps, 0.9, 0.9), std::nullopt);
}

}  // namespace
}  // namespace dyad::testing
