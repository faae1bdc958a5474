#include "core/evaluation/ranking_measures.h"

#include <gtest/gtest.h>

#include "core/base/random.h"
#include "core/data/dataset.h"
#include "core/evaluation/bootstrap.h"

namespace dyad::testing {
namespace {

using Labels = std::vector<uint32_t>;

const InversePropensities weights(Labels{55, 21, 5, 2, 1, 1, 1}, 59);

RankingMeasures measures_of(const Labels& truths, const Labels& answers) {
  return RankingTally::of_row(truths, answers, weights).measures();
}

TEST(RankingMeasures, EqualThoseOfNapkinxc) {
  RankingTally tally;
  tally += RankingTally::of_row(Labels{0, 1}, Labels{1, 2, 0, 3, 4}, weights);
  tally += RankingTally::of_row(Labels{3}, Labels{0, 1, 2, 4, 3}, weights);
  tally += RankingTally::of_row(Labels{6, 5, 4, 2, 1, 0}, Labels{0, 3, 4, 6, 1}, weights);
  tally += RankingTally::of_row(Labels{7, 2}, Labels{2, 0}, weights);
  tally += RankingTally::of_row(Labels{1}, Labels{}, weights);
  // From napkinxc.metrics.
  const RankingMeasures expected = {0.6,          0.3333333333, 0.32,         0.6,          0.4473572142, 0.5411469049,
                                    0.3802348918, 0.4100741037, 0.6351431887, 0.2333333333, 0.3666666667, 0.6333333333};
  for (size_t place = 0; place < expected.size(); ++place)
    EXPECT_NEAR(tally.measures()[place], expected[place], 1e-9) << ranking_measure_names[place];
  EXPECT_DOUBLE_EQ(tally.labels_a_row(), 12.0 / 5);
}

TEST(RankingMeasures, ARepeatedAnswerCountsOnce) {
  EXPECT_EQ(measures_of({0, 1}, {0, 0, 0, 1, 1}), measures_of({0, 1}, {0, 4, 5, 1}));
}

TEST(RankingMeasures, NoAnswerIsNotAnUntrainedLabel) { EXPECT_EQ(measures_of({no_id}, {no_id}), RankingMeasures{}); }

TEST(RankingMeasures, NoRankingBeatsTheTrueLabelsRarestFirst) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    Labels truths = {6};
    Labels answers;
    for (uint32_t label = 6; label-- > 0;) {
      if (random.below(2) == 0) truths.push_back(label);
      answers.push_back(static_cast<uint32_t>(random.below(7)));
    }
    const RankingMeasures best = measures_of(truths, truths);
    const RankingMeasures other = measures_of(truths, answers);
    for (size_t place = 0; place < best.size(); ++place) {
      const std::string_view name = ranking_measure_names[place];
      EXPECT_LE(other[place], best[place] + 1e-12) << name;
      if (name.starts_with("ndcg") || name.starts_with("psp")) {
        EXPECT_DOUBLE_EQ(best[place], 1) << name;
      }
    }
  }
}

TEST(RankingMeasures, WithOneLabelARowTheResamplesAreThoseOfAccuracy) {
  Random random(2);
  Labels truths;
  Labels answers;
  std::vector<RankingTally> rows;
  while (rows.size() < 50) {
    truths.push_back(static_cast<uint32_t>(random.below(3)));
    answers.push_back(static_cast<uint32_t>(random.below(3)));
    rows.push_back(RankingTally::of_row(Labels{truths.back()}, Labels{answers.back()}, weights));
  }
  const std::vector<Measures> plain = bootstrap(truths, answers, 20);
  const std::vector<RankingMeasures> ranked = bootstrap(rows, plain.size());
  for (size_t sample = 0; sample < plain.size(); ++sample) EXPECT_EQ(ranked[sample][0], plain[sample].accuracy);
}

}  // namespace
}  // namespace dyad::testing
