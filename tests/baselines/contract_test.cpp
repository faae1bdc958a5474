#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>

#include "baselines/methods.h"
#include "core/base/strings.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

std::vector<std::string> method_names() {
  std::vector<std::string> names;
  for (const Method& method : all_methods()) names.push_back(method.name);
  return names;
}

using Contract = ::testing::TestWithParam<std::string>;
INSTANTIATE_TEST_SUITE_P(EveryMethod, Contract, ::testing::ValuesIn(method_names()),
                         [](const auto& method) { return replace_all(method.param, "-", "_"); });

TEST_P(Contract, LearnsFiftyEasyClassesPerfectly) {
  EXPECT_EQ(accuracy_on(train_on(topic_rows(50, 12, 1), GetParam()), topic_rows(50, 4, 2)), 1);
}

TEST_P(Contract, HandlesOneTwoAndThreeClasses) {
  for (const size_t classes : {1, 2, 3}) {
    const Classifier classifier = train_on(topic_rows(classes, 20, 1), GetParam());
    EXPECT_EQ(accuracy_on(classifier, topic_rows(classes, 5, 2)), 1) << classes;
    EXPECT_EQ(classifier.predict(rows_for(classifier, "t0w0"), 10).width(), classes);
  }
}

TEST_P(Contract, AnswersDespiteContradictoryAndEmptyRows) {
  const Classifier classifier = train_on("b\tsame\na\tsame\nc\t...\n", GetParam());
  const Predictions predictions = classifier.predict(rows_for(classifier, "same\nunknown\n"), 3);
  for (const Scored& answer : predictions[0]) EXPECT_TRUE(answer.label < 3 && std::isfinite(answer.score));
  EXPECT_EQ(predictions[1][0].label, no_id);
}

TEST_P(Contract, LongerRankingsDescendAndKeepTheirStart) {
  const Classifier classifier = train_on(topic_rows(80, 4, 1, 0.5), GetParam());
  const SparseRows rows = rows_for(classifier, topic_rows(80, 1, 2, 0.5));
  const Predictions few = classifier.predict(rows, 3);
  const Predictions all = classifier.predict(rows, 80);
  for (size_t row = 0; row < rows.size(); ++row) {
    EXPECT_TRUE(std::equal(few[row].begin(), few[row].end(), all[row].begin()));
    EXPECT_TRUE(std::is_sorted(all[row].begin(), all[row].end(), [](auto a, auto b) { return a.score > b.score; }));
    std::set<uint32_t> distinct;
    for (const Scored& answer : all[row]) distinct.insert(answer.label);
    EXPECT_EQ(distinct.size(), 80U);
  }
}

TEST_P(Contract, GivesTheSameScoresInANewProcess) {
  const Folder folder;
  const std::string test = topic_rows(30, 2, 2, 0.4);
  const Classifier classifier = train_on(topic_rows(30, 8, 1, 0.4), GetParam());
  AtomicFile file(folder / "model");
  classifier.save(file);
  const Predictions predictions = classifier.predict(rows_for(classifier, test), 3);
  std::string expected;
  for (size_t row = 0; row < predictions.size(); ++row) {
    for (const Scored& answer : predictions[row]) {
      expected += fmt::format("{}\t{:.6g}\t", classifier.label_of(answer.label), answer.score);
    }
    expected.back() = '\n';
  }
  EXPECT_EQ(folder.output_of("dyad predict model --top-k 3 " + folder.write("test", test)), expected);
}

TEST_P(Contract, WritesTheSameBytesOnAnyThreads) {
  const Folder folder;
  folder.write("rows", topic_rows(150, 20, 1, 0.4));
  const auto train = [&](int threads) {
    return folder.output_of(fmt::format("dyad train rows -o m --method {} --threads {} && cat m", GetParam(), threads));
  };
  const std::string alone = train(1);
  EXPECT_TRUE(train(2) == alone);
  EXPECT_TRUE(train(7) == alone);
}

}  // namespace
}  // namespace dyad::testing
