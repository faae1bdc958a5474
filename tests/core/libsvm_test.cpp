#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

using Lines = std::vector<std::string>;

TEST(Libsvm, AnIndexMeansTheSameInEveryFile) {
  EXPECT_EQ(answers_for(train_on("0 0:1\n1 1:1\n2 2:1", "centroid"), "1 1:1"), Lines{"1"});
}

TEST(Libsvm, SortsFeaturesAndAddsUpRepeats) {
  EXPECT_EQ(read_text("3 9:1 2:4").rows(), Lines{"3 2:4 9:1"});
  const Read repeated = read_text("3 8:1 2:1 8:2");
  EXPECT_EQ(repeated.rows(), Lines{"3 2:1 8:3"});
  EXPECT_HAS(repeated.warnings, "1 feature repeated");
}

TEST(Libsvm, ColumnsFollowTheIdsInUse) {
  const Read read = read_text("1 5000000000:1\n2 7:1 18446744073709551615:0");
  EXPECT_EQ(read.corpus.data.term_count(), 2U);
  EXPECT_EQ(read.rows(), (Lines{"1 5000000000:1", "2 7:1"}));
}

TEST(Libsvm, ReadsTheUsualDialects) {
  const Read read = read_text("# made by hand\n1 2:1 # note\n1 qid:4 2:1\n\n+1 2:1e-1\n1\t2:+1.\t \r\n1\n");
  EXPECT_EQ(read.rows(), (Lines{"1 2:1", "1 2:1", "1 2:0.1", "1 2:1", "1"}));
  EXPECT_HAS(read.warnings, "1 row with a label but no term, the first on line 7");
}

TEST(Libsvm, BadFeaturesNameFileLineAndCause) {
  for (const std::string bad : {"2:nan", "2:inf", "2:", "x:3", "2:1e99", "-2:1", "2:1,5", "7"}) {
    const std::string message = error_of([&] { read_text("1 1:1\n\n1 1:1\n1 1:2 " + bad); });
    EXPECT_HAS(message, "data: line 4: ");
    EXPECT_HAS(message, "'" + bad + "'");
  }
  EXPECT_ERROR(read_text("1 x:3"), "line 1: the index of feature 'x:3'");
}

TEST(Libsvm, TheFirstOfManyErrorsIsReportedFromAnyBlock) {
  std::string rows;
  for (int line = 1; line <= 90'000; ++line) rows += line >= 50'000 ? "1 2:x\n" : "1 2:1\n";
  with_threads(4, [&] { EXPECT_ERROR(read_text(rows), "line 50000: "); });
}

TEST(Libsvm, WarnsOfARowIdAndDropsItByOption) {
  const std::string rows = "41 0:5120 903311:1\n7 0:5121 7710:3\n";
  EXPECT_HAS(read_text(rows).warnings, "--drop-feature-zero");
  EXPECT_EQ(read_text(rows, {}, {{"drop_feature_zero", "true"}}).rows(), (Lines{"41 903311:1", "7 7710:3"}));
  EXPECT_EQ(read_text("0 0:1\n1 1:1\n2 0:1").warnings, "");
}

TEST(Libsvm, SeveralLabelsFollowTheOption) {
  const std::string rows = "12, 907 55:2\n12,907 56:2\n";
  EXPECT_EQ(read_text(rows).rows(), (Lines{"12 55:2", "907 55:2", "12 56:2", "907 56:2"}));
  EXPECT_HAS(read_text(rows).warnings, "2 rows with several labels");
  EXPECT_EQ(read_text(rows, {{"multi_label", "first"}}).rows(), (Lines{"12 55:2", "12 56:2"}));
  EXPECT_ERROR(read_text(rows, {{"multi_label", "error"}}), "line 1: the row has several labels");
}

TEST(Libsvm, ChecksARepositoryHeader) {
  EXPECT_EQ(read_text("2 9 2\n0 0:1\n1 3:1").rows(), (Lines{"0 0:1", "1 3:1"}));
  EXPECT_EQ(read_text("3 9 2\n0 0:1\n \n1 3:1").rows().size(), 2U) << "a row with no label and no feature";
  EXPECT_HAS(read_text("3 9 2\n0 0:1\n \n1 3:1").warnings, "1 row without a label");
  EXPECT_ERROR(read_text("3 9 2\n0 0:1\n1 3:1"), "says 3 rows, but the file has 2 rows");
}

TEST(Libsvm, AnUnlabelledRowIsSkippedInTrainingAndAnsweredInPrediction) {
  EXPECT_HAS(read_text("1 2:1\n 3:1").warnings, "1 row without a label");
  EXPECT_EQ(answers_for(train_on("1 2:1\n2 3:1", "centroid"), "1 2:1\n 3:1\n9:1"), (Lines{"1", "2", ""}));
}

TEST(Libsvm, LabelsAreStrings) {
  std::string rows;
  for (const char* label : {"0", "-1", "1.2", "1.7", "007", "3000000000", "4000000000", "+1", "1"}) {
    rows += fmt::format("{} 1:1\n", label);
  }
  EXPECT_EQ(read_text(rows).corpus.schema.labels.to_vector(),
            (Lines{"-1", "0", "007", "1", "1.2", "1.7", "3000000000", "4000000000"}));
}

}  // namespace
}  // namespace dyad::testing
