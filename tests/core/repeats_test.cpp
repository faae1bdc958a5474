#include <fmt/core.h>
#include <gtest/gtest.h>

#include "baselines/methods.h"
#include "core/base/strings.h"
#include "experiments/json.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

using Labels = std::vector<std::string>;

std::vector<float> scores_for(const Classifier& classifier, const std::string& rows) {
  const Predictions predictions = classifier.predict_batch(batch_for(classifier, rows), 1);
  std::vector<float> scores(predictions.size());
  for (size_t row = 0; row < scores.size(); ++row) scores[row] = predictions[row][0].score;
  return scores;
}

/// The same texts, each under the label of the next class.
std::string relabelled(const std::string& rows, int classes) {
  std::string changed;
  for (const auto& cells : parse_tsv(rows))
    changed += fmt::format("c{}\t{}\n", (std::stoi(cells[0].substr(1)) + 1) % classes, cells[1]);
  return changed;
}

TEST(Repeats, NeitherTheyNorTheOrderOfRowsChangeTheAnswersToNewTexts) {
  const std::string once = topic_rows(60, 10, 1, 0.6), test = topic_rows(60, 5, 2, 0.6);
  Random random(1);
  std::vector<std::string> lines;
  for (const auto& cells : parse_tsv(once)) lines.insert(lines.end(), 1 + random.below(5), join(cells, "\t"));
  random.shuffle(lines);
  EXPECT_EQ(scores_for(train_on(join(lines, "\n"), "dyad"), test), scores_for(train_on(once, "dyad"), test));
}

TEST(Repeats, CopiesWithAFillerWordTeachNothingButAreRemembered) {
  const std::string once = topic_rows(60, 10, 1, 0.7), test = topic_rows(60, 20, 2, 0.7);
  const std::string copies = replace_all(once, "\n", " II\n");
  const Classifier classifier = train_on(once + copies, "dyad");
  EXPECT_EQ(std::get<int64_t>(fact_of(classifier, "held_out_rows")), 600 / 4);
  EXPECT_NEAR(accuracy_on(classifier, test), accuracy_on(train_on(once, "dyad"), test), 0.02);
  EXPECT_EQ(accuracy_on(update_with(classifier, "new\tword\n"), copies), 1);
}

TEST(Repeats, NearCopiesCountAsRepeatsWhereTheyAbound) {
  const std::string once = topic_rows(100, 10, 1, 0.7), test = topic_rows(100, 20, 2, 0.7);
  const double accuracy = accuracy_on(train_on(once, "dyad"), test);
  const std::vector<std::string (*)(const std::string&, size_t)> copiers = {
      [](const std::string& text, size_t row) { return fmt::format("{} ref {}", text, row); },
      [](const std::string& text, size_t /*row*/) { return text + " sent from my phone"; },
      [](const std::string& text, size_t row) { return fmt::format("x{}{}", row, trim(text)); }};
  for (const auto copy_of : copiers) {
    std::string rows = once;
    for (const auto& cells : parse_tsv(once)) rows += fmt::format("{}\t{}\n", cells[0], copy_of(cells[1], rows.size()));
    const Classifier classifier = train_on(rows, "dyad");
    EXPECT_NEAR(accuracy_on(classifier, test), accuracy, 0.03);
    EXPECT_NEAR(std::get<double>(fact_of(classifier, "held_out_accuracy")), accuracy, 0.1);
    EXPECT_EQ(accuracy_on(classifier, rows), 1);
  }
}

TEST(Repeats, NearCopiesStayIfLittleElseWouldBeLeft) {
  const Folder folder;
  std::string rows;
  for (int row = 0; row < 400; ++row) rows += fmt::format("c{0}\tkind{0} number {1}\n", row % 20, row);
  folder.write("train", rows);
  EXPECT_HAS(folder.run("dyad train train -o model").err, "380 of the 400 distinct texts are near copies");
  EXPECT_HAS(folder.output_of("dyad info model --json"), "\"held_out_rows\": 100");
}

TEST(Repeats, ThatDisagreeFollowTheMajority) {
  const std::string others = topic_rows(10, 10, 1);
  const Classifier classifier = train_on(others + "c1\tt0w1 t0w2\nc2\tT0W1  t0w2\nc2\tt0w1 t0w2\n", "dyad");
  const Predictions found = classifier.predict_batch(batch_for(classifier, "t0w1 t0w2\n"), 3);
  EXPECT_EQ(classifier.label_of(found[0][0].label), "c2");
  EXPECT_EQ(classifier.label_of(found[0][1].label), "c1");
  EXPECT_NEAR(found[0][0].score / found[0][1].score, 2, 0.2);
  EXPECT_EQ(classifier.seen.disputed_count(), 1U);
}

TEST(SeenTexts, GetTheirOwnLabelHoweverUnlikelyItIs) {
  const std::string rows = topic_rows(50, 20, 1, 0.3) + relabelled(topic_rows(50, 1, 2), 50);
  EXPECT_EQ(accuracy_on(saved_and_loaded(train_on(rows, "dyad"), all_methods()), rows), 1);
}

TEST(SeenTexts, AreToldApartByTheirPunctuation) {
  const Classifier classifier = train_on("sharp\tC# developer\nplus\tC++ developer\nplain\tC developer\n", "dyad");
  EXPECT_EQ(answers_for(classifier, "c++ developer\nC#  Developer\nC developer\n"), (Labels{"plus", "sharp", "plain"}));
}

TEST(SeenTexts, AreTheSameWithoutTheirSentenceMarks) {
  const Classifier classifier = train_on("a\tLost! Please help.\n", "dyad");
  EXPECT_TRUE(classifier.has_seen(batch_for(classifier, "lost , please help\n")[0]));
  const Classifier typed = train_on("a\tdon't say \"x - y\"\n", "dyad");
  EXPECT_TRUE(typed.has_seen(batch_for(typed, "don’t say “x – y”\n")[0]));
}

TEST(SeenTexts, AreTheSameHoweverALongOneIsSpaced) {
  const std::string rest = " three four five six seven eight nine ten eleven twelve a b c d e f g h\n";
  const Classifier classifier = train_on("a\tone, two" + rest, "dyad");
  for (const char* start : {"one,\u00A0two", "one\u202F, two", "one , two", "one,\u3000two", "one, \u00A0 two"})
    EXPECT_TRUE(classifier.has_seen(batch_for(classifier, start + rest)[0])) << start;
  EXPECT_FALSE(classifier.has_seen(batch_for(classifier, "one, (two)" + rest)[0]));
}

TEST(SeenTexts, AreNotRowsOfCountsThatAddAnUnknownTerm) {
  const Classifier classifier = train_on("a 1:1 2:1\nb 2:1 3:1\n", "dyad");
  SparseBuilder<float> rows;
  rows.add_row({std::vector<uint32_t>{1, 2}, std::vector<float>{1, 1}});
  rows.add_row({std::vector<uint32_t>{1, 2, 9}, std::vector<float>{1, 1, 1}});
  const Batch from_file = batch_for(classifier, "a 1:1 2:1\na 1:1 2:1 9:1\n");
  for (const Batch& batch : {from_file, classifier.batch_of(std::move(rows).build(10))}) {
    const Batch swapped = batch.select(std::vector<uint32_t>{1, 0});
    EXPECT_FALSE(classifier.has_seen(swapped[0]));
    EXPECT_TRUE(classifier.has_seen(swapped[1]));
  }
}

TEST(SeenTexts, AreNotLoneTermsWhereEqualCountsOftenDisagree) {
  const std::string rows = "a 1:1\nb 2:1 3:1\n";
  std::string disputes;
  for (int term = 10; term < 30; ++term) disputes += fmt::format("a {0}:1\nb {0}:1\n", term);
  const auto has_seen = [](const Classifier& classifier, std::string_view row) {
    return classifier.has_seen(batch_for(classifier, row)[0]);
  };
  EXPECT_TRUE(has_seen(train_on(rows, "dyad"), "a 1:1\n"));
  EXPECT_TRUE(has_seen(train_on(rows + rows + disputes, "dyad"), "a 1:1\n"));
  const Classifier doubting = train_on(rows + disputes, "dyad");
  EXPECT_FALSE(has_seen(doubting, "a 1:1\n"));
  EXPECT_TRUE(has_seen(doubting, "b 2:1 3:1\n"));
  const Classifier corrected = update_with(doubting, "b 1:1\n");
  EXPECT_TRUE(has_seen(corrected, "b 1:1\n"));
  EXPECT_EQ(accuracy_on(corrected, "b 1:1\n"), 1);
}

TEST(SeenTexts, ALaterCorrectionOutweighsAnyNumberOfOlderRows) {
  const std::string rows = topic_rows(50, 10, 1, 0.3), few = topic_rows(50, 1, 2);
  const std::string corrections = relabelled(few, 50);
  const Classifier corrected = update_with(train_on(rows + few + few + few, "dyad"), corrections);
  EXPECT_EQ(accuracy_on(corrected, corrections + rows), 1);
  EXPECT_EQ(accuracy_on(update_with(corrected, few), few), 1) << "and can be taken back";
}

TEST(SeenTexts, OfARemovedClassAreForgotten) {
  const Classifier updated =
      update_with(train_on("a\tred tea\na\tred tea\nb\tred wine\nc\tgreen tea\n", "dyad"), "d\tale\n", {"a"});
  EXPECT_FALSE(updated.has_seen(batch_for(updated, "red tea\n")[0]));
  EXPECT_EQ(answers_for(updated, "red wine\ngreen tea\nale\n"), (Labels{"b", "c", "d"}));
}

TEST(SeenTexts, TestReportsThemApart) {
  const Folder folder;
  const std::string rows = topic_rows(20, 5, 1), unseen = relabelled(topic_rows(20, 2, 2), 20);
  folder.write("train", rows);
  folder.write("test", rows + unseen);
  const Json report = Json::parse(folder.output_of("dyad train train -o model && dyad test model test --json"));
  EXPECT_EQ(report["seen_rows"], 100);
  EXPECT_EQ(report["seen_accuracy"], 1.0);
  EXPECT_EQ(report["unseen_rows"], 40);
  EXPECT_EQ(report["unseen_accuracy"], 0.0);
  EXPECT_EQ(report["coverage"][0]["unseen_precision"], 0.0);
  EXPECT_HAS(folder.output_of("dyad test model test"), "unseen_precision");
}

TEST(Update, SaysWhenTheModelHasOutgrownItsScorer) {
  const Folder folder;
  folder.write("first", topic_rows(20, 10, 1));
  folder.write("second", topic_rows(20, 6, 2));
  folder.write("third", topic_rows(20, 6, 3));
  folder.output_of("dyad train first -o model");
  EXPECT_LACKS(folder.run("dyad update model second -o model").err, "outgrown");
  EXPECT_LACKS(folder.run("dyad update model second -o model").err, "outgrown") << "repeats add nothing";
  EXPECT_HAS(folder.run("dyad update model third -o model").err, "outgrown its scorer, which learned from 200");
}

}  // namespace
}  // namespace dyad::testing
