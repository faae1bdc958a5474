#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>

#include "core/base/random.h"
#include "core/base/strings.h"
#include "experiments/json.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

class Taxonomies : public ::testing::Test {
 protected:
  void SetUp() override {
    folder.write("codes.csv",
                 "code,name,description,parent,synonyms\n"
                 "01,Hot drinks,,,\n"
                 "011,Green tea,Steamed leaves from Japan,01,sencha\n"
                 "012,Black tea,Oxidised leaves from Assam,01,\n"
                 "013,Other,,01,\n"
                 "02,Cold desserts,,,\n"
                 "021,=Sorbet,,02,\n"
                 "022,Other,,02,\n");
    folder.output_of("dyad train --taxonomy codes.csv -o model");
  }

  std::string label_of(const std::string& text, const std::string& model = "model") const {
    return parse_tsv(folder.output_of(fmt::format("echo '{}' | dyad predict {}", text, model)))[0][0];
  }

  Folder folder;
};

TEST_F(Taxonomies, NamesSynonymsDescriptionsAndParentsAllSpeak) {
  EXPECT_EQ(label_of("blak teas"), "012");
  EXPECT_EQ(label_of("sencha"), "011");
  EXPECT_EQ(label_of("tea of assam"), "012");
  EXPECT_EQ(label_of("japan"), "011");
  EXPECT_EQ(label_of("other cold dessert"), "022");
  EXPECT_EQ(label_of("other hot drink"), "013");
  EXPECT_EQ(label_of("zzqq"), "");
}

TEST_F(Taxonomies, AnswersAreLeavesAndCodedClassesUnlessAnyLevelIsAsked) {
  EXPECT_NE(label_of("hot drinks"), "01");
  folder.output_of("dyad train --taxonomy codes.csv --any-level -o any");
  EXPECT_EQ(label_of("hot drinks", "any"), "01");
  folder.output_of("printf '01\\ta warm cup\\n' | dyad train - --taxonomy codes.csv -o coded");
  EXPECT_EQ(label_of("hot drinks", "coded"), "01");
  EXPECT_NE(label_of("cold desserts", "coded"), "02");
  folder.output_of("dyad train --taxonomy codes.csv --method centroid -o rival");
  EXPECT_EQ(label_of("sencha", "rival"), "011");
}

TEST_F(Taxonomies, ReportsARowOutsideItWithTheNearestCode) {
  const Output output = folder.run("printf '011\\tmatcha\\n21\\tice\\n' | dyad train - --taxonomy codes.csv -o other");
  EXPECT_HAS(output.err, "1 coded row skipped: the taxonomy lacks the code '21'; the nearest is '021', '=Sorbet'");
  EXPECT_EQ(Json::parse(folder.output_of("dyad info other --json"))["classes"], 5);
  EXPECT_HAS(folder.run("printf 'x\\tice\\n' | dyad train - --taxonomy codes.csv -o other").err, "no coded row is in");
  EXPECT_HAS(folder.run("echo '011 1:1' | dyad train - --taxonomy codes.csv -o other").err, "these rows have none");
  EXPECT_HAS(folder.run("dyad train --taxonomy codes.csv -o codes.csv").err, "would replace the input");
  EXPECT_HAS(folder.run("dyad train codes.csv --any-level -o other").err, "--any-level needs --taxonomy");
}

TEST_F(Taxonomies, OutputsForPeopleShowNames) {
  folder.write("rows.tsv", "021\tlemon sorbet\n011\tblack tea\n011\tgreen leaf\n");
  EXPECT_HAS(folder.output_of("dyad predict model rows.tsv --csv"),
             "label,name,score,status,guess_1,name_1,score_1,text\n021,'=Sorbet,");
  EXPECT_HAS(folder.output_of("dyad explain model rows.tsv"), "012 (Black tea)");
  EXPECT_HAS(folder.output_of("dyad test model rows.tsv --per-class classes.csv"),
             "011 (Green tea) -> 012 (Black tea)");
  EXPECT_HAS(folder.read("classes.csv"), ",'=Sorbet\n");
  EXPECT_HAS(folder.output_of("dyad audit rows.tsv --taxonomy codes.csv"), ",011,Green tea,");
  EXPECT_EQ(parse_tsv(folder.output_of("dyad predict model rows.tsv"))[0].size(), 2U);
}

TEST_F(Taxonomies, AnAuditNamesALabelOutsideIt) {
  folder.write("rows.tsv", "099\tlemon sorbet\n011\tblack tea\n011\tgreen leaf\n");
  EXPECT_HAS(folder.run("dyad audit rows.tsv --taxonomy codes.csv").err, "the taxonomy lacks '099';");
}

TEST_F(Taxonomies, PromisesNoPrecisionWithoutCodedRows) {
  for (const char* flags : {"--precision 0.8", "--precision 0.8 --back-off"}) {
    const Output output = folder.run(fmt::format("echo tea | dyad predict model {}", flags));
    EXPECT_NE(output.status, 0);
    EXPECT_HAS(output.err, "dyad: the model has no coded rows to promise a precision by");
  }
  EXPECT_HAS(folder.run("echo tea | dyad predict model --back-off").err, "needs a threshold");
}

TEST_F(Taxonomies, BacksOffToTheDeepestAncestorThatReachesTheThreshold) {
  const Json answer =
      Json::parse(folder.output_of("echo tea | dyad predict model --min-probability 0.7 --back-off --json --top-k 5"));
  EXPECT_EQ(answer["status"], "coarse");
  EXPECT_EQ(answer["name"], "Hot drinks");
  double below = 0;
  for (const Json& guess : answer["top"])
    below += guess.value("label", "").starts_with("01") ? guess.value("score", 0.0) : 0;
  EXPECT_NEAR(answer["score"], below, 1e-4);
  const auto cells =
      parse_tsv(folder.output_of("echo tea | dyad predict model --min-probability 0.7 --back-off --top-k 2"))[0];
  EXPECT_EQ(cells[0], "01");
  EXPECT_EQ(answer["top"][0]["label"], cells[2]);
}

TEST_F(Taxonomies, AnUpdateCorrectsRemovesAndTakesANewVersion) {
  for (const char* label : {"012", "012", "011"})
    folder.output_of(fmt::format("printf '{}\\toolong\\n' | dyad update model - -o model", label));
  EXPECT_EQ(label_of("oolong"), "011");
  folder.output_of("printf '0x2\\toolong\\n012\\tassam\\n' | dyad update model - -o model");
  EXPECT_EQ(label_of("oolong"), "011");
  folder.output_of("printf '013\\tblack tea\\n' | dyad update model - --remove 021 -o model");
  EXPECT_EQ(label_of("black tea"), "013");
  folder.write("codes.csv", folder.read("codes.csv") + "023,Mousse,,02,\n");
  EXPECT_HAS(folder.run("dyad update model --taxonomy codes.csv -o model").err, "1 new class: 023 (Mousse)");
  EXPECT_EQ(label_of("oolong"), "011");
  EXPECT_NE(label_of("sorbet"), "021");
}

TEST_F(Taxonomies, AFewCodedRowsHelpTheirLikeAndDrawNoOthers) {
  folder.output_of("printf '021\\tplease send us some lemon ice\\n' | dyad update model - -o model");
  EXPECT_EQ(label_of("lemon ices"), "021");
  EXPECT_EQ(label_of("please send black tea"), "012");
}

TEST_F(Taxonomies, AnotherModelTakesItsNamesAsRows) {
  folder.output_of("printf '011\\tmatcha\\nx\\tmalt\\n' | dyad train - -o plain");
  folder.output_of("dyad update plain --taxonomy codes.csv -o plain");
  EXPECT_EQ(label_of("sorbet", "plain"), "021");
  EXPECT_EQ(label_of("malt", "plain"), "x");
}

/// Synthetic: ten groups of six classes. A text has two words of its group, and now and then one of its class.
class CodedTaxonomy : public ::testing::Test {
 protected:
  static std::string rows(int count, uint64_t seed) {
    Random random(seed);
    std::string text;
    for (int row = 0; row < count; ++row) {
      const uint64_t group = random.below(10);
      const uint64_t leaf = random.below(6);
      text += fmt::format("g{}-{}\t", group, leaf);
      for (int word = 0; word < 2; ++word)
        text += fmt::format("area{}x{} ", random.below(8) == 0 ? random.below(10) : group, random.below(12));
      text += fmt::format("kind{}x{} fill{}\n", random.below(2) == 0 ? 6 * group + leaf : random.below(60),
                          random.below(2), random.below(40));
    }
    return text;
  }

  void SetUp() override {
    std::string table = "code,name\n";
    for (int group = 0; group < 10; ++group) {
      table += fmt::format("g{0},area{0}x0\n", group);
      for (int leaf = 0; leaf < 6; ++leaf) table += fmt::format("g{}-{},kind{}x0\n", group, leaf, 6 * group + leaf);
    }
    folder.write("codes.csv", table);
    folder.write("test.tsv", test_rows);
    folder.write("coded.tsv", rows(2400, 1));
  }

  /// The rows of each status, and those of them that are right.
  std::map<std::string, std::pair<double, double>> outcomes(const std::string& flags) const {
    const auto truths = parse_tsv(test_rows);
    std::map<std::string, std::pair<double, double>> counts;
    size_t row = 0;
    for (const std::string& line : split(trim(folder.output_of("dyad predict model test.tsv --json " + flags)), '\n')) {
      const Json answer = Json::parse(line);
      auto& [all, right] = counts[answer["status"]];
      ++all;
      right += truths[row++][0].starts_with(answer.value("label", "")) ? 1 : 0;
    }
    return counts;
  }

  const std::string test_rows = rows(1000, 2);
  const std::string taxonomy = " --taxonomy codes.csv --parents-from-prefixes ";
  Folder folder;
};

TEST_F(CodedTaxonomy, KeepsThePrecisionWhenItBacksOffAndTestAgrees) {
  folder.output_of("dyad train coded.tsv -o model" + taxonomy);
  auto counts = outcomes("--precision 0.9 --back-off");
  const double answered = counts["ok"].first + counts["coarse"].first;
  const double precision = counts["coarse"].second / counts["coarse"].first;
  EXPECT_GT(counts["coarse"].first, 200);
  EXPECT_GT(precision, 0.87);
  EXPECT_GE(counts["ok"].second, 0.87 * counts["ok"].first);

  const Json report = Json::parse(folder.output_of("dyad test model test.tsv --json"));
  EXPECT_NEAR(report["back_off"]["coarse"]["precision"], precision, 1e-9);
  ASSERT_EQ(report["levels"].size(), 2U);
  EXPECT_NEAR(report["levels"][0]["coverage"], answered / 1000, 1e-9);
  EXPECT_NEAR(report["levels"][1]["coverage"], counts["ok"].first / 1000, 1e-9);
  EXPECT_EQ(report["levels"][1]["accuracy"], report["accuracy"]);
  EXPECT_GT(report["levels"][0]["accuracy"], report["accuracy"]);
  // Only coded rows are held out.
  EXPECT_LE(Json::parse(folder.output_of("dyad info model --json"))["held_out_rows"], 600);
}

TEST_F(CodedTaxonomy, CheckedRowsLetAModelWithoutCodedRowsPromiseToo) {
  folder.output_of("dyad train -o model" + taxonomy + "&& dyad calibrate model coded.tsv -o model");
  auto counts = outcomes("--precision 0.7 --back-off");
  EXPECT_GT((counts["ok"].second + counts["coarse"].second) / (counts["ok"].first + counts["coarse"].first), 0.63);
}

TEST_F(CodedTaxonomy, AnUpdateGivesTheModelOfTrainingOnBothOnAnyThreads) {
  folder.write("coded.tsv", rows(400, 1));
  folder.output_of("dyad train coded.tsv -o both --threads 3" + taxonomy);
  folder.output_of("dyad train -o model" + taxonomy + "&& dyad update model coded.tsv -o model --threads 1");
  EXPECT_TRUE(folder.read("model") == folder.read("both"));
}

}  // namespace
}  // namespace dyad::testing
