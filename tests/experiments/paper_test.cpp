#include "core/base/strings.h"
#include "experiments/suite/suite.h"
#include "tests/support/harness.h"

namespace dyad::testing {
namespace {

using Paper = Harness;
using DISABLED_SlowBrowser = Harness;

TEST_F(Paper, EverySuiteThatShipsLoads) {
  for (const auto& entry : std::filesystem::directory_iterator(source_file("experiments/suites")))
    EXPECT_FALSE(load_suite(entry.path()).methods.empty());
}

TEST_F(Paper, ItsSuitesSetTheLimitsThatSlurmNeeds) {
  const std::string names = folder.output_of("grep -oP 'SUITES:-\\K[^}]*' " + source_file("scripts/paper"));
  EXPECT_HAS(names, "melo intents");
  for (const std::string& name : split(trim(names), ' ')) {
    for (const MethodSpec& method : load_suite(source_file("experiments/suites/" + name + ".toml")).methods)
      EXPECT_TRUE(method.conditions.limits.memory_bytes > 0 && method.conditions.limits.seconds > 0) << name;
  }
}

TEST_F(Paper, LeisRivalsGetEquallyManyTrials) {
  for (const std::string name : {"lei-2015", "lei-protocol", "lei-vectors"}) {
    const Suite suite = load_suite(source_file("experiments/suites/" + name + ".toml"));
    EXPECT_EQ(suite.methods.at(0).grid.size(), suite.methods.at(1).grid.size());
  }
}

TEST_F(Paper, PublishedFiguresStandBesideMeasuredOnesOrAlone) {
  write_suite("", "[[dataset]]\nname = 'birds50'\n" + built_in("centroid") +
                      "published = { toy = { accuracy = '1.5' }, birds50 = { accuracy = '27.9 ± 0.2' } }\n");
  ASSERT_EQ(run().status, 0);
  EXPECT_HAS(folder.read("out/published.md"), "** (1.5) |");
  EXPECT_HAS(folder.read("out/published.tex"), "no data (27.9 $\\pm$ 0.2)");
}

TEST_F(Paper, EachSplitChoosesForItselfAndCanBeVerified) {
  write_suite("seeds = [1, 2]\nresplit = true\nfolds = 2",
              built_in("centroid") + "grid = { term_frequency = ['log', 'raw'] }\n");
  EXPECT_EQ(trials_run(), 10U);
  EXPECT_EQ(record("centroid", 2)["selection"]["split"], "2 folds by seed 2");
  EXPECT_EQ(record("centroid", 2)["rows"], 100);
  EXPECT_NE(record("centroid", 1)["predictions_sha256"], record("centroid", 2)["predictions_sha256"]);
  EXPECT_EQ(folder.run("dyad verify out").status, 0);
}

TEST_F(Paper, JobsSideBySideGiveTheSamePredictions) {
  write_suite("seeds = [1, 2]", built_in("dyad") + built_in("ds") +
                                    "grid = { rivals = [2, 5], candidates = [3, 9] }\n" + program("fails", "'crash'"));
  EXPECT_EQ(trials_run("--jobs 3"), 10U);
  EXPECT_EQ(trials_run("--jobs 3"), 0U);
  EXPECT_EQ(trials_run("--jobs 3 --retry"), 2U);
  EXPECT_EQ(folder.run("dyad verify out").status, 0);
  EXPECT_FALSE(std::filesystem::exists(folder / "out/delivered"));
}

TEST_F(Paper, RecordsSayWhenTheMachineWasShared) {
  folder.write("busy.sh", "end=$((SECONDS + 3)); while [ $SECONDS -lt $end ]; do :; done");
  write_suite("seeds = [1, 2]", built_in("busy") +
                                    "version = '1'\ninput = 'text'\ntrain = ['bash', 'busy.sh']\npredict = "
                                    "['misbehave', 'answer', '{test}', '{predictions}', 'c0']\n");
  EXPECT_HAS(run("--jobs 2").out, "shared the machine");
}

TEST_F(Paper, TheStepsOfTheAblationEachLearn) {
  const std::string train = topic_rows(60, 20, 1, 0.5), test = topic_rows(60, 5, 2, 0.5);
  const Classifier linear = train_on(train, "dyad", {{"scorer", "linear"}, {"features", "paper"}});
  const Classifier leaky = train_on(train, "dyad", {{"leave_out", "false"}});
  EXPECT_GT(std::min(accuracy_on(linear, test), accuracy_on(leaky, test)), 0.85);
  EXPECT_NE(fact_of(linear, "network_weight"), fact_of(leaky, "network_weight"));
}

const std::string crowded =
    "[[method]]\nname = 'ds'\ndisplay = '<b>ds'\ngrid = { candidates = [1, 2, 30] }\n[[method]]\nname = 'ds'\nsweep = "
    "{ rivals = [1, 3, 19] }\n";

TEST_F(Paper, TheReportIsOneFileAndItsFiguresFollowTheRecords) {
  write_suite("", crowded);
  ASSERT_EQ(run().status, 0);
  const std::string page = folder.read("out/report.html");
  for (const char* part : {"<b>ds", "src=", "<link"}) EXPECT_LACKS(page, part);
  for (const char* part : {"&#60;b&#62;ds", "toy, ds: rivals", "accuracy by class size", "frontier", "libraries/icu"})
    EXPECT_HAS(page, part);
  EXPECT_EQ(folder.files("out/figures").size(), 11U);
  folder.output_of("rm out/report.html && dyad report out");
  EXPECT_TRUE(folder.read("out/report.html") == page);
  write_suite("", built_in("centroid"));
  run();
  EXPECT_EQ(folder.files("out/figures").size(), 7U);
}

TEST_F(DISABLED_SlowBrowser, ReportsSortFitAndHaveNoOverlappingLabels) {
  write_suite("", crowded + built_in("centroid") + built_in("dyad") + built_in("ova") + built_in("fastxml"));
  ASSERT_EQ(run().status, 0);
  const std::string probe = "<script>" + read_file(source_file("tests/experiments/probe_report.js")) + "</script>";
  for (const std::string& results : {folder / "out", source_file("results/real"), source_file("results/melo"),
                                     source_file("results/lei-protocol")}) {
    folder.output_of("rm -rf copy && cp -R " + results + " copy && dyad report copy");
    folder.write("page.html", folder.read("copy/report.html") + probe);
    for (const std::string width : {"1400", "390"}) {
      // The frame sets the width, for the window has a minimum.
      folder.write("frame.html",
                   "<script>onmessage = event => document.title = event.data</script><iframe src=page.html width=" +
                       width + "></iframe>");
      EXPECT_HAS(
          folder.output_of("chromium --headless --no-sandbox --user-data-dir=profile --disable-background-networking "
                           "--host-resolver-rules='MAP * ~NOTFOUND' --virtual-time-budget=5000 --dump-dom frame.html"),
          "<title>faults: []</title>")
          << results << " at " << width;
    }
  }
}

}  // namespace
}  // namespace dyad::testing
