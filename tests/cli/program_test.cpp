#include <gtest/gtest.h>

#include "experiments/json.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

class Program : public ::testing::Test {
 protected:
  void SetUp() override {
    folder.write("train", "tea\tgreen leaf\ntea\tblack leaf\ncoffee\tdark bean\ncocoa\tsweet bean\n");
    folder.output_of("dyad train train -o model --method ds");
  }

  Folder folder;
};

TEST_F(Program, AnswersEveryLineInOrder) {
  const auto answers =
      parse_tsv(folder.output_of("printf 'green\\n\\nzzqq\\ntea\\tdark' | dyad predict model --top-k 2"));
  ASSERT_EQ(answers.size(), 4U);
  for (const auto& answer : answers) EXPECT_EQ(answer.size(), 4U);
  EXPECT_EQ(answers[0][0], "tea");
  EXPECT_EQ(answers[1][0] + answers[2][0], "");
  EXPECT_EQ(answers[3][0], "coffee");
}

TEST_F(Program, AnswersASlowPipeLineByLine) {
  // The second line is sent only once the first has been answered.
  EXPECT_EQ(folder.output_of("coproc dyad predict model\n"
                             "for word in green dark; do echo $word >&${COPROC[1]}\n"
                             "read -t 20 label score <&${COPROC[0]}; echo $label; done"),
            "tea\ncoffee\n");
}

TEST_F(Program, PredictsAsJson) {
  const Json answer = Json::parse(folder.output_of("echo green | dyad predict model --json --top-k 2"));
  EXPECT_EQ(answer["label"], "tea");
  EXPECT_EQ(answer["top"].size(), 2U);
  EXPECT_EQ(Json::parse(folder.output_of("echo zz | dyad predict model --json"))["status"], "no_known_term");
}

TEST_F(Program, KeepsOddLabelsInOneCell) {
  folder.write("odd.csv", "label,text\n\"a\tb \"\"<b>|\",green\nc,dark\n");
  folder.output_of("dyad train odd.csv -o odd --method centroid");
  EXPECT_EQ(folder.output_of("echo green | dyad predict odd"), "a\\tb \"<b>|\t1\n");
  EXPECT_EQ(Json::parse(folder.output_of("echo green | dyad predict odd --json"))["label"], "a\tb \"<b>|");
}

TEST_F(Program, TestCountsUntrainedClassesAsWrong) {
  folder.write("test", "tea\tgreen\njuice\tgreen\ncoffee\tzzqq\ncocoa\tsweet\n");
  const Json result = Json::parse(folder.output_of("dyad test model test --json --ranking-loss --set candidates=1"));
  EXPECT_EQ(result["rows"], 4);
  EXPECT_EQ(result["accuracy"], 0.5);
  EXPECT_DOUBLE_EQ(result["macro_f1"], (2.0 / 3 + 1) / 4);
  EXPECT_EQ(result["candidate_recall"], 0.5);
  EXPECT_EQ(result["ranking_loss"], 0.5);
  EXPECT_EQ(result["untrained_class_rows"], 1);
  EXPECT_EQ(result["rows_without_terms"], 1);
}

TEST_F(Program, DescribesModelsAndMethods) {
  const Json info = Json::parse(folder.output_of("dyad info model --json"));
  EXPECT_EQ(info["classes"], 3);
  EXPECT_EQ(info["options"]["C"], 0.001);
  EXPECT_HAS(folder.output_of("dyad methods"), "examples_per_class = ");
  EXPECT_HAS(folder.output_of("dyad train --help"), "Examples:");
  EXPECT_HAS(folder.output_of("dyad --version"), "dyad 0.");
}

TEST_F(Program, MistakesGetACauseAndAStatus) {
  const std::vector<std::tuple<std::string, int, std::string>> cases = {
      {"dyad trian", 2, "did you mean 'train'"},
      {"dyad predict model --top-k 0", 2, "--top-k"},
      {"dyad train train -o m --method centriod", 1, "did you mean 'centroid'"},
      {"dyad train train -o m --method ds --set rival=3", 1, "did you mean 'rivals'"},
      {"dyad train missing -o m", 1, "cannot open missing"},
      {"dyad train train -o train", 1, "would replace the input"},
      {"dyad train train -o no/such/m", 1, "cannot write no/such/m"},
      {"echo '1 1:-1' | dyad train - -o m", 1, "line 1: feature 1 is negative"},
      {"DYAD_MEMORY_LIMIT=1K dyad train train -o m --method ds --set sampling=full", 3, "8 pairs needs"},
      {"dyad predict train", 1, "not a Dyad model"},
      {"dyad predict model train --set C=1", 1, "acts in training"},
      {"printf '1 1:1\\n2 2:1' | dyad predict model", 1, "trained on text"},
      {"echo green | dyad test model -", 1, "line 1: "},
      {"dyad features model train --class tee", 1, "did you mean 'tea'"},
      {"dyad predict model train >/dev/full", 1, "cannot write standard output"},
  };
  for (const auto& [command, status, message] : cases) {
    const Output output = folder.run(command);
    EXPECT_EQ(output.status, status) << command;
    EXPECT_EQ(output.out, "") << command;
    EXPECT_HAS(output.err, message);
  }
}

TEST_F(Program, DrawsProgressOnlyOnATerminal) {
  const std::string command = "dyad train train -o model --method ds";
  EXPECT_HAS(folder.output_of("script -qec '" + command + "' /dev/null"), " left  ");
  EXPECT_LACKS(folder.run(command).err, "\r");
}

TEST(TermFlags, OneThatCannotActIsNamed) {
  const Folder folder;
  folder.write("rows", "tea\tgreen leaf\ncoffee\tdark roast\n");
  const auto said = [&](const std::string& flags) { return folder.run("dyad train rows -o m " + flags).err; };
  EXPECT_HAS(said("--method centroid --shortest-gram 2"), "--shortest-gram does nothing without --gram-words");
  EXPECT_HAS(said("--method knn --shortest-gram 4"), "--shortest-gram does nothing above --gram-length");
  EXPECT_HAS(said("--method knn --words none --stem english"), "--stem does nothing with --words none");
  EXPECT_LACKS(said("--method knn --gram-length 1"), "warning");
}

}  // namespace
}  // namespace dyad::testing
