#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>

#include "baselines/methods.h"
#include "core/base/strings.h"
#include "core/model/answerer.h"
#include "core/model/trust.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

void add(std::vector<Confidence>& answers, float probability, size_t right, size_t wrong) {
  answers.insert(answers.end(), right, {probability, 1});
  answers.insert(answers.end(), wrong, {probability, 0});
}

TEST(Confidence, GivesValuesWorkedOutByHand) {
  const std::vector<Confidence> answers = {{0.9F, 1}, {0.9F, 1}, {0.9F, 1}, {0.9F, 1},
                                           {0.5F, 0}, {0.5F, 0}, {0.1F, 1}, {0.1F, 0}};
  EXPECT_NEAR(calibration_error(answers), (4 * 0.1 + 2 * 0.5 + 2 * 0.4) / 8, 1e-6);
  EXPECT_DOUBLE_EQ(coverage_at(answers, 0.5).coverage, 0.75);
  EXPECT_DOUBLE_EQ(coverage_at(answers, 0.5).precision, 4.0 / 6);
  EXPECT_DOUBLE_EQ(accuracy_of(answers), 5.0 / 8);
  EXPECT_DOUBLE_EQ(accuracy_of(answers, 2), 5.0 / 6);
}

// With no error, n answers promise 0.9 once 3 sqrt(0.13 * 0.87 n) <= 0.13 n, which is from 61 on.
TEST(Threshold, NeedsEnoughRowsToRuleOutLuck) {
  for (const size_t rows : {60, 61}) {
    std::vector<Confidence> answers;
    add(answers, 0.95F, rows, 0);
    EXPECT_EQ(threshold_for(answers, 0.9).has_value(), rows == 61);
    EXPECT_FALSE(threshold_for(answers, 1));
    EXPECT_TRUE(threshold_for(answers, 0));
  }
}

TEST(Threshold, SureAnswersCarryNoHopelessOnesThrough) {
  std::vector<Confidence> answers;
  add(answers, 0.99F, 5000, 0);
  add(answers, 0.46F, 10, 10);
  add(answers, 0.44F, 10, 10);
  add(answers, 7e-6F, 0, 10);
  EXPECT_NEAR(threshold_for(answers, 0.9).value_or(0), 0.46, 1e-6);
}

TEST(Threshold, SeenTextsCarryNoNewOnesThrough) {
  std::vector<Confidence> unseen;
  add(unseen, 0.9F, 95, 5);
  add(unseen, 0.6F, 60, 40);
  std::vector<Confidence> all;
  add(all, 0.99F, 1000, 0);
  all.insert(all.end(), unseen.begin(), unseen.end());
  EXPECT_NEAR(threshold_for(all, 0.9).value_or(0), 0.6, 1e-6);
  EXPECT_NEAR(threshold_for(all, 0.9, unseen).value_or(0), 0.9, 1e-6);
}

TEST(Threshold, SeldomPromisesWhatTheTruthDoesNotKeep) {
  Random random(1);
  size_t promises = 0;
  size_t broken = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::vector<Confidence> answers(300);
    for (Confidence& answer : answers) {
      answer.probability = static_cast<float>(random.uniform());
      answer.is_right = random.uniform() < 0.9 * answer.probability ? 1 : 0;
    }
    sort_by_confidence(answers);
    const std::optional<double> threshold = threshold_for(answers, 0.8);
    promises += threshold ? 1 : 0;
    broken += threshold && 0.9 * (1 + *threshold) / 2 < 0.75 ? 1 : 0;
  }
  EXPECT_GT(promises, 20U);
  EXPECT_LT(broken, 3U);
}

TEST(Calibration, FindsTheCurveThatMadeTheAnswers) {
  Random random(2);
  std::vector<CheckedAnswer> answers(20000);
  for (CheckedAnswer& answer : answers) {
    const double log_odds = 8 * random.uniform() - 4;
    answer.is_seen = random.below(2) == 0;
    answer.probability = static_cast<float>(1 / (1 + std::exp(-log_odds)));
    answer.is_right = random.uniform() < 1 / (1 + std::exp(-(0.5 * log_odds - 1 + (answer.is_seen ? 2 : 0))));
  }
  const Calibration::Curve curve = Calibration::fit(answers).curve;
  EXPECT_NEAR(curve.slope, 0.5, 0.03);
  EXPECT_NEAR(curve.shift, -1, 0.08);
  EXPECT_NEAR(curve.seen_shift, 2, 0.12);
}

/// Of the answers to topic_rows that are ok; each is at least half as probable as was asked.
Coverage delivered(const Classifier& classifier, const std::string& rows, double precision) {
  const std::vector<Answer> answers =
      Answerer(classifier, {.precision = precision}).answer(batch_for(classifier, rows));
  const auto lines = parse_tsv(rows);
  std::vector<Confidence> judged;
  for (size_t row = 0; row < answers.size(); ++row) {
    const bool is_ok = answers[row].status == Status::ok;
    EXPECT_TRUE(!is_ok || answers[row].score >= precision / 2);
    judged.push_back({is_ok ? 1.0F : 0.0F, answers[row].label == lines[row][0] ? 1U : 0U});
  }
  sort_by_confidence(judged);
  return coverage_at(judged, 1);
}

TEST(Precision, HoldsOnNewTextsWithRepeatsAndWithTwoRowsAClass) {
  const std::string many = topic_rows(200, 20, 1, 0.6);
  for (const auto& [classes, train] : {std::pair(200, many + many), std::pair(2000, topic_rows(2000, 2, 1, 0.4))}) {
    const Coverage found = delivered(train_on(train, "dyad"), topic_rows(classes, 4000 / classes, 2, 0.6), 0.9);
    EXPECT_GT(found.precision, 0.87) << classes;
    EXPECT_GT(found.coverage, 0.1) << classes;
  }
}

/// Half are like the training rows. The others are vaguer, and of classes that training never had.
std::string shifted_rows(size_t rows_per_class, uint64_t seed) {
  return topic_rows(100, rows_per_class, seed, 0.1) +
         replace_all("\n" + topic_rows(100, rows_per_class, seed + 100, 0.6), "\nc", "\nx").substr(1);
}

TEST(Calibrate, MakesThePromiseHoldOnRowsUnlikeThoseOfTraining) {
  const Folder folder;
  folder.write("train", topic_rows(100, 20, 1, 0.2));
  folder.write("check", shifted_rows(3, 2));
  const std::string test = shifted_rows(15, 3);
  folder.output_of("dyad train train -o old");
  const Output output = folder.run("dyad calibrate old check -o new");
  EXPECT_HAS(output.err, "accuracy on checked rows");
  const Classifier old = Classifier::load(folder / "old", all_methods());
  const Classifier calibrated = Classifier::load(folder / "new", all_methods());
  EXPECT_LT(delivered(old, test, 0.8).precision, 0.7);
  EXPECT_GT(delivered(calibrated, test, 0.8).precision, 0.75);
  EXPECT_EQ(answers_for(calibrated, test), answers_for(old, test));

  folder.output_of("cat check check >twice && dyad calibrate new twice -o again");
  EXPECT_EQ(folder.read("again"), folder.read("new")) << "repeats and an earlier calibration change nothing";
}

TEST(Calibrate, RefusesRowsThatCannotTestTheModel) {
  const Folder folder;
  folder.write("train", topic_rows(20, 20, 1, 0.2));
  folder.write("few", topic_rows(20, 1, 2, 0.2));
  folder.write("many", topic_rows(20, 5, 2, 0.2));
  folder.output_of(
      "dyad train train -o model && dyad train train -o centroid --method centroid && sed s/^c/x/ many >other");
  for (const auto& [arguments, message] : {std::pair("model train", "beside 400 that it has learned from"),
                                           {"model few", "there are 20,"},
                                           {"model other", "a label that the model knows"},
                                           {"centroid many", "no probabilities"}}) {
    const Output output = folder.run(fmt::format("dyad calibrate {} -o new", arguments));
    EXPECT_EQ(output.status, 1);
    EXPECT_HAS(output.err, message);
    EXPECT_FALSE(std::filesystem::exists(folder / "new"));
  }
}

TEST(Calibrate, AModelOfOneRowAClassSaysThatItNeedsIt) {
  const Folder folder;
  folder.write("train", topic_rows(400, 1, 1));
  folder.write("check", topic_rows(400, 1, 2, 0.5));
  for (const char* command : {"dyad train train -o model", "dyad info model", "dyad predict model check"}) {
    const Output output = folder.run(command);
    EXPECT_EQ(output.status, 0);
    EXPECT_HAS(output.err, "not calibrated");
    EXPECT_LACKS(output.err, "held-out accuracy");
  }
  EXPECT_HAS(folder.output_of("dyad info model --json"), "\"calibrated\": false");
  const Output refusal = folder.run("dyad predict model check --precision 0.8");
  EXPECT_EQ(refusal.status, 1);
  EXPECT_HAS(refusal.err, "more rows and run 'dyad calibrate'");

  folder.output_of("dyad calibrate model check -o model");
  EXPECT_HAS(folder.output_of("dyad info model --json"), "\"calibrated\": true");
  EXPECT_HAS(folder.run("dyad predict model check --precision 0.8").err, "of the checked rows");
}

TEST(Train, EndsWithTheAccuracyOnNewTexts) {
  const Folder folder;
  const std::string rows = topic_rows(100, 40, 1, 0.7);
  folder.write("train", rows + rows);
  const std::string err = folder.run("dyad train train -o model").err;
  EXPECT_HAS(err, "merged 4,000 repeated rows");
  const std::string_view start = "held-out accuracy on new texts: ";
  const std::string last = parse_tsv(err).back().at(0);
  ASSERT_TRUE(last.starts_with(start)) << err;
  EXPECT_HAS(last, "coverage at --precision 0.9");
  EXPECT_NEAR(std::stod(last.substr(start.size())) / 100,
              accuracy_on(Classifier::load(folder / "model", all_methods()), topic_rows(100, 30, 2, 0.7)), 0.06);
}

}  // namespace
}  // namespace dyad::testing
