#include "tests/support/harness.h"

namespace dyad::testing {
namespace {

using Failures = Harness;
using Resuming = Harness;

TEST_F(Failures, EachIsACellAndTheSuiteGoesOn) {
  write_suite("", program("hangs", "'fork', 'note-pid', 'pids', 'hang'") + "time_limit = 1\n" +
                      program("greedy", "'hold', '300', 'hang'") + "memory_limit = '100M'\n" + built_in("absent") +
                      "version = '1'\ninput = 'text'\ntrain = ['no-such-program']\npredict = ['true']\n" +
                      built_in("ds") + "options = { examples_per_class = 100000 }\nmemory_limit = '1G'\n" +
                      built_in("centroid") + "[[dataset]]\nname = 'lost'\ntrain = 'lost.tsv'\ntest = 'test.tsv'\n");
  const Output output = run();
  EXPECT_EQ(output.status, 0) << output.err;
  for (const char* cell : {"over 1 s", "over 100M", "not installed", "needs 6.0G", "no data"})
    EXPECT_HAS(output.out, cell);
  EXPECT_EQ(record("centroid")["status"], "ok");
  EXPECT_EQ(folder.output_of("for p in $(cat pids); do kill -0 $p || echo gone; done"), "gone\ngone\n");
  EXPECT_LACKS(folder.output_of("cat out/records/*/*/*"), folder / "");
  EXPECT_EQ(trials_run(), 0U);
}

TEST_F(Failures, CrashesAndRubbishFailTheRunEveryTime) {
  write_suite("", program("dies", "'crash'") + program("quits", "'say', 'bad /some/where/file', 'exit', '3'") +
                      program("rubbish", "'a'", "'answer', '{test}', '{predictions}', '%!'") +
                      program("short", "'a'", "'write', '{predictions}', 'c0'") + program("silent", "'a'", "'a'") +
                      built_in("centroid"));
  EXPECT_EQ(run().status, 1);
  EXPECT_HAS(record("dies")["reason"], "signal 9");
  EXPECT_EQ(record("quits")["reason"], "training ended with status 3: bad file");
  EXPECT_HAS(record("rubbish")["reason"], "line 1: '%!' is no class");
  EXPECT_EQ(record("short")["reason"], "it gave 1 answer for 100 rows");
  EXPECT_EQ(record("silent")["status"], "crashed");
  EXPECT_EQ(record("centroid")["status"], "ok");
  EXPECT_EQ(trials_run(), 0U);
  EXPECT_EQ(run().status, 1);
  EXPECT_EQ(trials_run("--retry"), 5U);
}

TEST_F(Failures, BadDataNamesItsLineInTheUsersFile) {
  folder.write("test.tsv", "c1\tfine\nbroken\n");
  write_suite("", built_in("centroid"));
  EXPECT_EQ(run().status, 1);
  EXPECT_EQ(record("centroid")["status"], "bad_data");
  EXPECT_HAS(record("centroid")["reason"], "test.tsv: line 2");
}

TEST_F(Failures, AreTriedAgainWhenTheirCauseChanges) {
  const std::string slow = program("slow", "'sleep', '{ms}'") + "grid = { ms = [500, 600] }";
  write_suite("time_limit = 0.1", slow);
  folder.output_of("mv train.tsv later.tsv");
  run();
  EXPECT_EQ(record("slow")["status"], "no_data");
  folder.output_of("mv later.tsv train.tsv");
  run();
  EXPECT_EQ(record("slow")["status"], "over_time");
  write_suite("time_limit = '1m'", slow);
  run();
  EXPECT_EQ(record("slow")["status"], "ok");
  write_suite("time_limit = 0.2", slow);
  run();
  EXPECT_EQ(record("slow")["status"], "over_time");
}

TEST_F(Resuming, ASecondRunDoesNothingAndAChangeRunsOnlyWhatItTouches) {
  const std::string methods = built_in("centroid") + built_in("ds");
  write_suite("", methods + "grid = { rivals = [2, 3] }");
  EXPECT_EQ(trials_run(), 4U);
  const std::string listing = "find out -type f -printf '%p %i %T@\\n' | sort";
  const std::string before = folder.output_of(listing);
  EXPECT_EQ(trials_run(), 0U);
  EXPECT_EQ(folder.output_of(listing), before);

  write_suite("", methods + "options = { C = 5 }");
  EXPECT_EQ(trials_run(), 1U);
  write_suite("", built_in("centroid") + "display = 'nearest'");
  EXPECT_EQ(trials_run(), 0U);
  EXPECT_EQ(folder.files("out/records"), std::vector<std::string>{"toy/nearest/seed-1.json"});
  write_suite("", methods + "grid = { rivals = [2, 3] }");
  EXPECT_EQ(trials_run(), 0U);

  for (const auto& [top, reader] :
       {std::pair{"threads = 2", ""}, {"seeds = [7]", ""}, {"", "reader = { stem = 'english' }\n"}}) {
    write_suite(top, reader + methods);
    EXPECT_EQ(trials_run(), 2U) << top << reader;
  }
  folder.write("test.tsv", topic_rows(20, 5, 3));
  EXPECT_EQ(trials_run(), 2U);
}

TEST_F(Resuming, AnEditedScriptOrADamagedRecordRunsAgain) {
  folder.write("script", "one");
  write_suite("", program("mine", "'script'"));
  EXPECT_EQ(trials_run(), 1U);
  folder.write("script", "two");
  EXPECT_EQ(trials_run(), 1U);
  folder.write("out/records/toy/mine/seed-1.json", "{\"status\": ");
  EXPECT_EQ(trials_run(), 1U);
  EXPECT_EQ(record("mine")["status"], "ok");
}

TEST_F(Resuming, ASignalLosesOnlyTheRunningTrialAndLeavesNoProcess) {
  for (const auto& [signal, status] : {std::pair<std::string, std::string>{"INT", "130"}, {"KILL", "137"}}) {
    write_suite("", built_in("centroid") + program("hangs", "'detach', 'note-pid', 'pid', 'hang'"));
    EXPECT_EQ(folder.output_of("rm -rf out pid; dyad run suite.toml --out out & until [ -s pid ]; do sleep 0.05; done\n"
                               "kill -" +
                               signal +
                               " $!; wait $!; echo $?\n"
                               "timeout 20 sh -c 'while kill -0 $(cat pid); do sleep 0.05; done'"),
              status + "\n");
    write_suite("", built_in("centroid") + built_in("ds"));
    EXPECT_EQ(trials_run(), 1U);
    EXPECT_FALSE(std::filesystem::exists(folder / "out/.work"));
  }
}

TEST_F(Resuming, TwoRunsOnOneFolderShareTheWork) {
  write_suite("seeds = [1, 2, 3]", program("slow", "'note-pid', 'fits', 'sleep', '200'"));
  folder.output_of("dyad run suite.toml --out out >a & dyad run suite.toml --out out >b && wait $! && cmp a b");
  EXPECT_EQ(parse_tsv(folder.read("fits")).size(), 3U);
}

TEST(MethodVersions, FollowOnlyTheCodeThatAMethodUses) {
  const Folder folder;
  folder.output_of("cp -R " + source_file("{core,baselines,experiments,cmake}") + " .");
  const auto versions_after = [&](const std::string& edited) {
    return parse_tsv(folder.output_of("echo '// edit' >>" + edited +
                                      "; cmake -DSOURCE=$PWD -DOUTPUT=$PWD/info -P cmake/build_info.cmake\n"
                                      "for m in ds ova lp-svm; do grep -o \"{.$m., [^}]*\" info; done"));
  };
  auto before = versions_after("nothing");
  const std::vector<std::pair<std::string, std::vector<bool>>> edits = {
      {"core/reduction/sampling.cpp", {true, false, false}},
      {"baselines/lp_svm/dense_vectors.cpp", {false, false, true}},
      {"baselines/methods.cpp", {false, false, false}},
      {"core/data/weighting.cpp", {true, true, true}}};
  for (const auto& [file, expected] : edits) {
    const auto after = versions_after(file);
    EXPECT_EQ((std::vector<bool>{after[0] != before[0], after[1] != before[1], after[2] != before[2]}), expected)
        << file;
    before = after;
  }
}

}  // namespace
}  // namespace dyad::testing
