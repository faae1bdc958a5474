#include "core/base/strings.h"
#include "tests/support/harness.h"

namespace dyad::testing {
namespace {

using Peers = Harness;
using DISABLED_SlowPeers = Harness;

TEST_F(Peers, WithoutThemTheSuiteGoesOn) {
  folder.write("peers/peers.toml", read_file(source_file("experiments/peers/peers.toml")));
  write_suite("", built_in("pecos") + "grid = { C = [1, 2] }\n" + built_in("centroid"));
  const Output output = folder.run("DYAD_PEERS=peers dyad run suite.toml --out out");
  EXPECT_EQ(output.status, 0) << output.err;
  EXPECT_HAS(output.out, "not installed");
  EXPECT_EQ(record("centroid")["status"], "ok");
}

TEST_F(Peers, TheirNamesAndOptionsAreChecked) {
  write_suite("", built_in("peecos"));
  EXPECT_HAS(run().err, "did you mean 'pecos'");
  write_suite("", built_in("pecos") + "options = { bean = 2 }");
  EXPECT_HAS(run().err, "did you mean 'beam'");
}

TEST_F(Peers, OneWithoutAWheelDoesNotKeepTheOthersOut) {
  folder.write("pip", R"(#!/bin/bash
    wanted=${@: -1}
    if [ -f "$wanted" ]; then wanted=$(grep -v '^#' "$wanted"); fi
    if grep -q "$WITHOUT_WHEEL" <<<"$wanted"; then exit 1; fi
    echo "$wanted" >>installed)");
  const std::string requirements = source_file("experiments/peers/requirements.txt");
  const std::string install = " " + source_file("scripts/install-peers") + " ./pip " + requirements;
  const Output output = folder.run("chmod +x pip; WITHOUT_WHEEL=omikuji" + install);
  EXPECT_EQ(output.status, 0);
  EXPECT_HAS(output.err, "Not installed: omikuji");
  EXPECT_EQ(folder.read("installed"), folder.output_of("grep -v '^#\\|omikuji' " + requirements));
  EXPECT_EQ(folder.run("WITHOUT_WHEEL=." + install).status, 1);
}

TEST_F(DISABLED_SlowPeers, TheRecallTreeSaysWhenItsBitsFallShort) {
  write_suite("memory_limit = '1G'", built_in("recall-tree") + "options = { depth = 3 }\n" + built_in("recall-tree") +
                                         "display = 'cramped'\noptions = { depth = 19, passes = 1 }\n");
  const std::string table = run().out;
  EXPECT_HAS(table, "cramped on toy: at 25 bits, ");
  EXPECT_HAS(table, " features share 32 slots");
  EXPECT_LACKS(table, "recall-tree on toy");
}

TEST_F(DISABLED_SlowPeers, EachLearnsAndKeepsRowsWithoutTermsInStep) {
  folder.write("train.tsv", "c0\t...\n" + topic_rows(20, 30, 1));
  folder.write("test.tsv", topic_rows(20, 2, 2) + "c1\tunseen\nc2\t\n" + topic_rows(20, 3, 3));
  write_suite("", built_in("napkinxc") + built_in("pecos") + built_in("omikuji") + built_in("omikuji") +
                      "display = 'bonsai'\noptions = { tree = 'bonsai' }\n" + built_in("recall-tree") +
                      "options = { bits = 18 }\n" + built_in("fasttext") + "options = { lr = 1, epoch = 20 }\n");
  const Output output = run();
  ASSERT_EQ(output.status, 0) << output.err;
  for (const char* peer : {"napkinxc", "pecos", "omikuji", "bonsai", "recall-tree", "fasttext"}) {
    ASSERT_EQ(record(peer)["status"], "ok") << peer << ": run 'make peers'";
    EXPECT_GT(record(peer)["accuracy"], 0.9) << peer;
    EXPECT_LT(record(peer)["train_seconds"], record(peer)["train"]["wall_seconds"]) << peer;
  }
}

TEST_F(DISABLED_SlowPeers, TheExampleInTheDocsRuns) {
  const std::string page = read_file(source_file("docs/own-methods.md"));
  const auto block = [&](const std::string& language) {
    const size_t start = page.find('\n', page.find("```" + language));
    return page.substr(start + 1, page.find("```", start) - start - 1);
  };
  folder.write("bayes.py", block("python"));
  write_suite("", block("toml"));
  const Output output = folder.run("PATH=" + source_file(".venv/peers/bin") + ":$PATH dyad run suite.toml --out out");
  ASSERT_EQ(output.status, 0) << output.err;
  EXPECT_GT(record("naive-bayes")["accuracy"], 0.5);
  EXPECT_EQ(record("naive-bayes")["selection"]["tried"].size(), 3U);
}

}  // namespace
}  // namespace dyad::testing
