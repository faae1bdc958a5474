#include "core/reduction/dyad/dyad.h"

#include <gtest/gtest.h>

#include "baselines/methods.h"
#include "core/base/error.h"
#include "core/evaluation/test_run.h"
#include "core/model/update.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

/// Those lines of topic_rows whose class is, or is not, one of every seven.
std::string seventh(const std::string& rows, bool wanted) {
  std::string kept;
  for (const auto& cells : parse_tsv(rows)) {
    if ((std::stoi(cells[0].substr(1)) % 7 == 0) == wanted) kept += fmt::format("{}\t{}\n", cells[0], cells[1]);
  }
  return kept;
}

/// Synthetic rows of one word that gives the class, and eight of boilerplate that rows of any class share.
std::string boilerplate_rows(size_t rows, uint64_t seed) {
  Random random(seed);
  std::string lines;
  for (size_t row = 0; row < rows; ++row) {
    lines += fmt::format("c{0}\tkey{0}", random.below(150));
    const uint64_t boilerplate = random.below(150);
    for (int word = 0; word < 8; ++word) lines += fmt::format(" b{}w{}", boilerplate, word);
    lines += '\n';
  }
  return lines;
}

/// Synthetic rows of three words, most of them noise. One class of the ten has four rows in five.
std::string skewed_rows(size_t rows, uint64_t seed) {
  Random random(seed);
  std::string lines;
  for (size_t row = 0; row < rows; ++row) {
    const uint64_t label = random.uniform() < 0.8 ? 0 : random.below(10);
    // A word of its own keeps the row from being a repeat.
    lines += fmt::format("c{}\tr{}x{}", label, seed, row);
    for (int word = 0; word < 3; ++word)
      lines += fmt::format(" t{}", random.uniform() < 0.7 ? random.below(10) : label);
    lines += '\n';
  }
  return lines;
}

const Settings words_only = {{"word_pairs", "0"}, {"gram_words", "0"}};

TEST(Dyad, TakesPairsAndGramsUnlessToldOtherwise) {
  const std::string train = "a\tdog bites man\nb\tman bites dog\nc\tgardening\n";
  EXPECT_EQ(answers_for(train_on(train, "dyad"), "man bites dog\ngardener\n"), (std::vector<std::string>{"b", "c"}));
  EXPECT_EQ(answers_for(train_on(train, "dyad", words_only), "gardener\n").at(0), "");
}

TEST(Dyad, KeepsOnlyTheHeaviestTermsOfARowIfAskedAlsoInAnUpdate) {
  const std::string train = "a\tcommon apple apple\nb\tcommon pear pear\nc\tcommon plum plum\n";
  const auto near_rows = [&](const char* terms, const char* text) {
    Settings settings = words_only;
    settings["row_terms"] = terms;
    const Classifier stored = saved_and_loaded(train_on(train, "dyad", settings), all_methods());
    const Classifier updated = update_with(stored, "d\tcommon fig fig\n");
    const Batch batch = batch_for(updated, text);
    return updated.model->nearest_rows(batch[0], 10).size();
  };
  EXPECT_EQ(near_rows("2", "common\n"), 4U);
  EXPECT_EQ(near_rows("1", "common\n"), 0U);
  EXPECT_EQ(near_rows("1", "apple fig\n"), 2U);
}

TEST(Dyad, ItsNetworkLearnsWhatTheCentroidCannot) {
  const std::string train = boilerplate_rows(900, 1), test = boilerplate_rows(500, 2);
  Settings network_alone = words_only;
  network_alone["class_svms"] = "false";
  EXPECT_LT(accuracy_on(train_on(train, "centroid"), test), 0.5);
  EXPECT_GT(accuracy_on(train_on(train, "dyad", network_alone), test), 0.85);
}

TEST(Dyad, OptimisesTheMeasureThatItIsAskedTo) {
  const Folder folder;
  const std::string train = skewed_rows(10000, 1), test = folder.write("test", skewed_rows(10000, 2));
  const auto measures_for = [&](const std::string& goal) {
    Settings settings = words_only;
    settings.insert({{"optimise", goal}, {"passes", "2"}});
    return run_test(train_on(train, "dyad", settings), test, Options(layout_option_specs()), false).tally.measures();
  };
  const Measures for_accuracy = measures_for("accuracy"), for_macro_f1 = measures_for("macro_f1");
  EXPECT_GT(for_macro_f1.macro_f1, for_accuracy.macro_f1 + 0.05);
  EXPECT_GT(for_accuracy.accuracy, for_macro_f1.accuracy + 0.01);
}

TEST(Dyad, IsTheNearestCentroidWhereThereIsTooLittleToLearn) {
  for (const auto& [classes, rows] : {std::pair(5, 2), std::pair(300, 1)}) {
    const std::string train = topic_rows(classes, rows, 1, 0.3), test = topic_rows(classes, 4, 2, 0.3);
    EXPECT_NEAR(accuracy_on(train_on(train, "dyad", words_only), test), accuracy_on(train_on(train, "centroid"), test),
                0.005);
  }
}

TEST(Dyad, KeepsUpWithTheCentroidOnEquallySmallClasses) {
  for (const size_t rows : {2, 3, 6}) {
    const std::string train = topic_rows(400, rows, 1, 0.65), test = topic_rows(400, 8, 2, 0.65);
    EXPECT_GT(accuracy_on(train_on(train, "dyad"), test),
              accuracy_on(train_on(train, "centroid", dyad_method().default_terms), test) - 0.01)
        << rows;
  }
}

TEST(Dyad, ItsScoresAreProbabilities) {
  const Classifier classifier = train_on(topic_rows(100, 40, 1, 0.75), "dyad");
  const Predictions predictions = classifier.predict(rows_for(classifier, topic_rows(100, 30, 2, 0.75)), 100);
  std::vector<Confidence> answers;
  for (size_t row = 0; row < predictions.size(); ++row) {
    double sum = 0;
    for (const Scored& answer : predictions[row]) sum += answer.score;
    ASSERT_LE(sum, 1 + 1e-5);
    answers.push_back({predictions[row][0].score,
                       classifier.label_of(predictions[row][0].label) == fmt::format("c{}", row % 100) ? 1U : 0U});
  }
  sort_by_confidence(answers);
  EXPECT_LT(calibration_error(answers), 0.06);
}

TEST(Update, NewClassesDoAboutAsWellAsAfterRetraining) {
  const std::string train = topic_rows(140, 12, 1, 0.5), test = topic_rows(140, 20, 2, 0.5);
  const Classifier updated = update_with(train_on(seventh(train, false), "dyad"), seventh(train, true));
  const Classifier retrained = train_on(train, "dyad");
  EXPECT_EQ(updated.class_sizes.to_vector(), retrained.class_sizes.to_vector());
  EXPECT_EQ(updated.schema.vocabulary.keys().to_vector(), retrained.schema.vocabulary.keys().to_vector());
  for (const bool is_new : {true, false})
    EXPECT_GT(accuracy_on(updated, seventh(test, is_new)), accuracy_on(retrained, seventh(test, is_new)) - 0.03)
        << is_new;
}

TEST(Update, AddsToOldClassesAndRemovesOthersWithTheirWords) {
  const Classifier old = train_on("tea\tgreen leaf\ncoffee\tdark bean\ncocoa\tsweet bean\n", "dyad");
  const Classifier updated =
      update(old, read_text("tea\toolong\nale\tmalt\n", {}, old.schema.terms.settings()).corpus, {"cocoa"});
  EXPECT_EQ(answers_for(updated, "oolong\ngreen\nmalt\nbean\nsweet\n"),
            (std::vector<std::string>{"tea", "tea", "ale", "coffee", ""}));
  EXPECT_EQ(updated.class_sizes.to_vector(), (std::vector<uint32_t>{1, 1, 2}));
  EXPECT_ERROR(update(old, {}, {"coco"}), "did you mean 'cocoa'");
  EXPECT_ERROR(update(old, {}, {"tea", "coffee", "cocoa"}), "nothing would be left");
  EXPECT_ERROR(update(train_on("a\tb\n", "ds"), {}, {"a"}), "cannot be updated");
}

TEST(Update, RefusesRowsOfTheOtherKind) {
  EXPECT_ERROR(update(train_on("a\tgreen\n", "dyad"), read_text("b 1:1\n").corpus, {}), "trained on text");
}

TEST(Terms, PairsAndGramsComeFromTheFirstWords) {
  EXPECT_EQ(read_text("a\tGreen leaf tea\n", {}, {{"word_pairs", "2"}, {"gram_words", "1"}}).rows()[0],
            "a [<gree]:1 [green]:1 [reen>]:1 ^ green:1 green leaf:1 green:1 leaf:1 tea:1");
}

}  // namespace
}  // namespace dyad::testing
