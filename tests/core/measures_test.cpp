#include "core/evaluation/measures.h"

#include <gtest/gtest.h>

#include "core/data/dataset.h"

namespace dyad::testing {
namespace {

TEST(Measures, EqualTheWorkedExample) {
  Tally tally;  // truth a a a b, answers a b c b
  tally.add(0, 0);
  tally.add(0, 1);
  tally.add(0, 2);
  tally.add(1, 1);
  EXPECT_DOUBLE_EQ(tally.measures().accuracy, 1.0 / 2);
  EXPECT_DOUBLE_EQ(tally.measures().macro_f1_harmonic, 8.0 / 17);
  EXPECT_DOUBLE_EQ(tally.measures().macro_f1, 7.0 / 18);
}

TEST(Measures, NoAnswerIsWrongAndIsNoClass) {
  Tally tally;
  tally.add(5, no_id);
  EXPECT_EQ(tally.measures().macro_f1_harmonic, 0);
  tally.add(5, 5);
  EXPECT_DOUBLE_EQ(tally.measures().macro_f1, 2.0 / 3);
}

TEST(Measures, RankingLossCountsTiesAgainstTheTrueClass) {
  const std::vector<Scored> ranking = {{3, 2}, {0, 1}, {1, 1}, {2, 0}};
  EXPECT_DOUBLE_EQ(ranking_loss(3, ranking), 0);
  EXPECT_DOUBLE_EQ(ranking_loss(0, ranking), 2.0 / 3);
  EXPECT_DOUBLE_EQ(ranking_loss(9, ranking), 1);
}

}  // namespace
}  // namespace dyad::testing
