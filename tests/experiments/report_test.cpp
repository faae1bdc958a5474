#include <cmath>

#include "core/evaluation/bootstrap.h"
#include "experiments/report/tables.h"
#include "tests/support/harness.h"

namespace dyad::testing {
namespace {

using Reports = Harness;

TEST_F(Reports, ComeFromTheRecordsAloneByteForByte) {
  write_suite("seeds = [1, 2]", "synthetic = true\n" + built_in("ds") +
                                    "display = '=a|b_<c>&'\ngrid = { C = [1, 2] }\n" + program("dies", "'crash'"));
  run();
  folder.output_of("mkdir copy; cp -R out/records copy; rm *.tsv suite.toml; dyad report copy");
  for (const std::string table : {"table.md", "table.csv", "table.tex"}) {
    EXPECT_EQ(folder.read("copy/" + table), folder.read("out/" + table));
    EXPECT_HAS(folder.read("out/" + table), "toy (synthetic)");
  }
  EXPECT_HAS(folder.read("out/table.md"), "=a\\|b\\_\\<c\\>\\&");
  EXPECT_HAS(folder.read("out/table.tex"), "=a\\textbar{}b\\_\\textless{}c\\textgreater{}\\&");
  EXPECT_HAS(folder.read("out/table.csv"), ",'=a|b_<c>&,");
  EXPECT_HAS(
      folder.run("sed -i 's/\"record_version\": 1/\"record_version\": 9/' copy/records/*/*/*; dyad report copy").err,
      "it has version 9, and this Dyad reads up to version 1");
}

TEST_F(Reports, ShowMeanAndSampleDeviationAndBoldOnlyTheLeaders) {
  folder.write("test.tsv", rows_labelled({{"c1", 41}, {"c2", 39}, {"c3", 20}}));
  write_suite("", always("best", "c1") + always("close", "c2") + always("behind", "c3") + always("varies", "c{seed}") +
                      "seeds = [3, 4]");
  const std::string table = run().out;
  EXPECT_HAS(table, " **41.0** |");
  EXPECT_HAS(table, " **39.0** |");
  EXPECT_HAS(table, " 20.0 |");
  EXPECT_HAS(table, " 10.0 ± 14.1 |");
}

TEST_F(Reports, OneLuckySeedDoesNotLeadAlone) {
  // The scores are 100, 60, 60 against 70, 70, 70, on so many rows that these alone leave no doubt.
  folder.write("test.tsv", rows_labelled({{"c1", 10'000}}));
  folder.write("answer.sh", "{ yes c1 | head -$(($1 * 100)); yes c2 | head -$((10000 - $1 * 100)); } >$2; true");
  folder.write("lucky.sh", "sh answer.sh $(($1 == 1 ? 100 : 60)) $2");
  const auto scripted = [](const std::string& name, const std::string& words) {
    return built_in(name) + "version = '1'\ninput = 'text'\ntrain = ['true']\npredict = ['sh', " + words +
           ", '{predictions}']\n";
  };
  write_suite("seeds = [1, 2, 3]", scripted("lucky", "'lucky.sh', '{seed}'") + scripted("steady", "'answer.sh', '70'") +
                                       scripted("behind", "'answer.sh', '55'"));
  const std::string table = run().out;
  EXPECT_HAS(table, "**73.3 ± 23.1**");
  EXPECT_HAS(table, "**70.0 ± 0.0**");
  EXPECT_HAS(table, " 55.0 ± 0.0 |");
  EXPECT_HAS(table, "over test rows and seeds");
}

TEST_F(Reports, OnlySeveralSeedsHaveMeansAndDeviations) {
  write_suite("", built_in("centroid"));
  for (const char* word : {"Means", "deviation", "seeds"}) EXPECT_LACKS(run().out, word);
  write_suite("seeds = [1, 2]", built_in("centroid"));
  EXPECT_HAS(run().out, "Means over seeds, with their deviation");
}

TEST_F(Reports, AMethodsWarningStandsUnderTheTable) {
  write_suite("seeds = [1, 2]", program("cramped", "'say', 'warning: too few bits'"));
  EXPECT_EQ(folder.output_of("dyad run suite.toml | grep bits"), "- cramped on toy: too few bits\n");
}

TEST(Bootstrap, HasTheBinomialSpreadAndPairsItsRows) {
  const std::vector<uint32_t> truths(2000, 0);
  const auto accuracies = [&](ptrdiff_t right) {
    std::vector<uint32_t> answers(truths.size(), 1);
    std::fill_n(answers.begin(), right, 0);
    std::vector<double> values;
    for (const Measures& measures : bootstrap(truths, answers, 1000)) values.push_back(measures.accuracy);
    return values;
  };
  double squares = 0;
  for (const double accuracy : accuracies(1000)) squares += std::pow(accuracy - 0.5, 2) / 1000;
  EXPECT_NEAR(std::sqrt(squares), std::sqrt(0.25 / 2000), 0.001);
  // Ten more right answers are far inside that spread, and yet certain when the rows are paired.
  EXPECT_TRUE(is_significantly_ahead(accuracies(1010), accuracies(1000)));
  EXPECT_FALSE(is_significantly_ahead(accuracies(1002), accuracies(1000)));
}

TEST_F(Reports, VerifyNamesEachFigureThatDiffers) {
  write_suite(
      "", "reader = { stem = 'english' }\n" + built_in("ds") + "options = { rivals = 3 }\n" + program("mine", "'a'"));
  run();
  EXPECT_EQ(folder.output_of("dyad verify out"), "2 the same, 0 different, 0 not checked\n");
  Json changed = record("ds");
  changed["macro_f1"] = 0.99;
  folder.write("out/records/toy/ds/seed-1.json", changed.dump());
  const Output output = folder.run("dyad verify out");
  EXPECT_EQ(output.status, 1);
  EXPECT_HAS(output.out, "ds on toy, seed 1: macro_f1 was 0.99 and is ");
  EXPECT_LACKS(output.out, "accuracy");
  EXPECT_HAS(folder.run("rm suite.toml; dyad verify out").out, "2 not checked");
}

}  // namespace
}  // namespace dyad::testing
