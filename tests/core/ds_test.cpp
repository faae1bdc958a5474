#include <gtest/gtest.h>

#include <cmath>

#include "core/reduction/log_sum.h"
#include "core/reduction/pairs.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

TEST(Ds, FeaturesEqualTheReference) {
  const Folder folder;
  const std::string reference = source_file("tests/reference/features-");
  folder.output_of("dyad train --method ds -o model " + reference + "train.svm");
  const auto expected = parse_tsv(read_file(reference + "expected.tsv"));
  ASSERT_EQ(expected.size(), 13U);
  for (const auto& row : std::span(expected).subspan(1)) {
    const auto found = parse_tsv(folder.output_of("dyad features model " + reference + "query.svm --class " + row[0]));
    const auto& features = found.at(std::stoul(row[1]) - 1);
    ASSERT_EQ(features.size(), 10U);
    for (size_t column = 0; column < 10; ++column)
      EXPECT_NEAR(std::stod(features[column]), std::stod(row[column + 2]), 1e-5);
  }
}

TEST(Ds, TheScriptChangesFeaturesFourAndTenOnly) {
  const auto features = [](const char* set) {
    const Classifier classifier = train_on("a 1:3 2:1 3:2\nb 3:2\n", "ds", {{"features", set}});
    return classifier.model->joint_features(rows_for(classifier, "1:1"), 0, classifier.options)[0];
  };
  std::vector<double> expected = features("paper");
  expected[3] = 1.0 / 3;
  expected[9] = std::log(1 + (std::log(1.5) + 1) * 2 * 3 / (3 + 0.25 + 0.75 * 6 / 4));
  const std::vector<double> found = features("script");
  for (size_t column = 0; column < 10; ++column) EXPECT_NEAR(found[column], expected[column], 1e-6);
}

TEST(Ds, ValuesThatAreNotCountsAreNotWeightedAgain) {
  const Classifier classifier = train_on("a 1:0.3 2:0.4\nb 2:0.1\nc 3:0.5", "ds");
  EXPECT_NEAR(classifier.model->joint_features(rows_for(classifier, "1:0.2"), 0, classifier.options)[0][8], 1 - 0.6,
              1e-6);
}

TEST(Ds, RefusesNegativeOrDenseValuesAndNamesAMethodThatFits) {
  EXPECT_ERROR(train_on("a 1:-1\nb 2:1", "ds"), "lp-svm");
  EXPECT_ERROR(train_on("a 1:0.5 2:0.1\nb 1:0.2 2:1", "ds"), "dense");
}

TEST(Ds, TheFullReductionOrdersEachPairByClass) {
  Random random(1);
  const Dataset data = random_dataset(random, 9, 12, 4);
  const ClassIndex index = ClassIndex::build(data, Weighting::fit(Weighting::Kind::log_tfidf, data.rows));
  std::vector<uint32_t> rows(data.size());
  std::iota(rows.begin(), rows.end(), 0);
  const Pairs pairs = make_pairs(data, index, {rows, 3, FeatureSet::paper, 1});
  ASSERT_EQ(pairs.size(), 9U * 3);

  JointFeatureMaker maker(index, FeatureSet::paper);
  for (const uint32_t row : rows) {
    maker.set_document(data.rows[row]);
    const uint32_t own = data.labels[row];
    std::vector<std::pair<double, float>> expected, found;
    for (uint32_t rival = 0; rival < 4; ++rival) {
      if (rival == own) continue;
      const double difference = maker.against(std::min(own, rival))[0] - maker.against(std::max(own, rival))[0];
      expected.emplace_back(rival < own ? -1 : 1, difference);
      const size_t pair = 3 * row + found.size();
      found.emplace_back(pairs.targets[pair], pairs.differences[pair * joint_feature_count]);
    }
    EXPECT_TRUE(std::is_permutation(found.begin(), found.end(), expected.begin()));
  }
}

TEST(Ds, TheScorerHasTheSvmsClosedFormWhicheverTargetComesFirst) {
  // Two pairs at ±3 scale to ±1, and w / 2 + C (1 - w)² twice over is least at w = 4C / (1 + 4C).
  for (const float first : {1.0F, -1.0F}) {
    Pairs pairs{std::vector<float>(2 * joint_feature_count), {first, -first}};
    pairs.differences[0] = 3 * first;
    pairs.differences[joint_feature_count] = -3 * first;
    EXPECT_NEAR(fit_pair_scorer(pairs, 1)[0], 0.8 / 3, 1e-4);
  }
}

TEST(Ds, TheScalingTakesItsDeviationBeforeOrAfterTheSign) {
  // The differences 2 and 4 deviate by 1, and with their signs by 3. At so small a C, w is 2C Σ difference /
  // deviation².
  Pairs pairs{std::vector<float>(2 * joint_feature_count), {1, -1}};
  pairs.differences[0] = 2;
  pairs.differences[joint_feature_count] = -4;
  EXPECT_NEAR(fit_pair_scorer(pairs, 1e-6, {}, PairScaling::before_sign)[0], 12e-6, 1e-8);
  EXPECT_NEAR(fit_pair_scorer(pairs, 1e-6, {}, PairScaling::after_sign)[0], 12e-6 / 9, 1e-8);
  const std::string rows = topic_rows(20, 6, 1);
  EXPECT_EQ(fact_of(train_on(rows, "ds"), "scorer"),
            fact_of(train_on(rows, "ds", {{"scaling", "before_sign"}}), "scorer"));
  EXPECT_NE(fact_of(train_on(rows, "ds"), "scorer"),
            fact_of(train_on(rows, "ds", {{"scaling", "after_sign"}}), "scorer"));
}

TEST(Ds, AModelStoredWithoutAScalingHasTheOneItWasMadeWith) {
  EXPECT_HAS(Folder().output_of("dyad info " + source_file("tests/stored/model-1/ds.dyad")), "after_sign");
}

TEST(Ds, EveryVariantLearns) {
  for (const char* sampling : {"balanced", "proportional", "full"}) {
    const Classifier classifier = train_on(topic_rows(20, 6, 1), "ds",
                                           {{"sampling", sampling}, {"features", "script"}, {"term_frequency", "raw"}});
    EXPECT_EQ(accuracy_on(classifier, topic_rows(20, 2, 2)), 1) << sampling;
  }
}

TEST(Ds, OneCandidateIsTheNearestCentroid) {
  const std::string train = topic_rows(30, 4, 1, 0.6);
  const std::string test = topic_rows(30, 4, 2, 0.6);
  const auto nearest = answers_for(train_on(train, "centroid"), test);
  EXPECT_EQ(answers_for(train_on(train, "ds", {{"candidates", "1"}}), test), nearest);
  EXPECT_NE(answers_for(train_on(train, "ds", {{"candidates", "99"}}), test), nearest);
}

TEST(LogSum, DoesNotOverflow) {
  LogSum sum;
  for (int term = 0; term < 1000; ++term) sum.add_log1p(1e30);
  EXPECT_NEAR(sum.value(), 1000 * std::log(1e30), 1e-6);
}

}  // namespace
}  // namespace dyad::testing
