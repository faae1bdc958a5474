#include "experiments/compare/comparison.h"
#include "tests/support/harness.h"

namespace dyad::testing {
namespace {

class Compare : public Harness {
 protected:
  /// One document for each of the rounds, as `make compare` writes them.
  Output benchmarks(const std::vector<Json>& before, const std::vector<Json>& after,
                    const std::string& toolchain = "a") const {
    const auto write = [&](const std::string& name, const std::vector<Json>& rounds, const std::string& built_by) {
      std::string text;
      for (Json run : rounds) {
        run.update({{"name", "search"}, {"time_unit", "us"}});
        text += json_text({{"context", {{"toolchain", built_by}}}, {"benchmarks", Json::array({run})}});
      }
      folder.write(name, text);
    };
    write("a.json", before, "a");
    write("b.json", after, toolchain);
    return folder.run("dyad compare a.json b.json");
  }

  static std::vector<Json> runs(const std::string& measure, const std::vector<double>& values) {
    std::vector<Json> rounds(values.size());
    for (size_t round = 0; round < values.size(); ++round) rounds[round][measure] = values[round];
    return rounds;
  }
};

TEST_F(Compare, CatchesADropInAccuracyAndALostMethod) {
  write_suite("", built_in("centroid") + built_in("ds"));
  folder.output_of("dyad run suite.toml --out good");
  EXPECT_HAS(folder.output_of("dyad run suite.toml --out again >log && dyad compare good again"), "0 worse");
  folder.write("train.tsv", topic_rows(20, 10, 1, 0.95));
  write_suite("", built_in("centroid"));
  const Output output = folder.run("dyad run suite.toml --out bad >log && dyad compare good bad");
  EXPECT_EQ(output.status, 1);
  EXPECT_HAS(output.out, "| centroid on toy | accuracy |");
  EXPECT_HAS(output.out, "| ds on toy | succeeded | 1 | missing");
  EXPECT_HAS(folder.run("dyad compare bad good").out, "better");
}

TEST_F(Compare, CatchesARiseInWork) {
  EXPECT_EQ(benchmarks(runs("instructions", {1000}), runs("instructions", {1025})).status, 0);
  EXPECT_HAS(benchmarks(runs("instructions", {1000}), runs("instructions", {1040})).out, "+4.0% | **worse**");
  EXPECT_HAS(benchmarks(runs("instructions", {1000}), runs("instructions", {1040}), "b").out, "1 figure not compared");
  EXPECT_EQ(benchmarks(runs("postings", {1000}), runs("postings", {1020}), "b").status, 1);
}

TEST_F(Compare, FlagsATimeOnlyIfTheChangeIsLargeAndSignificant) {
  const std::vector<Json> before = runs("cpu_time", {100, 101, 102, 103, 104});
  EXPECT_EQ(benchmarks(before, runs("cpu_time", {120, 121, 122, 123, 124})).status, 1);
  EXPECT_EQ(benchmarks(before, runs("cpu_time", {105, 106, 107, 108, 109})).status, 0);
  EXPECT_EQ(benchmarks(before, runs("cpu_time", {90, 95, 130, 140, 150})).status, 0);
  EXPECT_EQ(benchmarks(before, runs("cpu_time", {200})).status, 0);
}

TEST_F(Compare, ThreeTimingsAgainstThreeProveNothingAndFourDo) {
  EXPECT_EQ(benchmarks(runs("cpu_time", {100, 101, 102}), runs("cpu_time", {200, 201, 202})).status, 0);
  EXPECT_EQ(benchmarks(runs("cpu_time", {100, 101, 102, 103}), runs("cpu_time", {200, 201, 202, 203})).status, 1);
}

TEST_F(Compare, RefusesWhatIsNoResult) {
  EXPECT_HAS(folder.run("dyad compare train.tsv train.tsv").err, "train.tsv: not Google Benchmark's JSON");
}

}  // namespace
}  // namespace dyad::testing
