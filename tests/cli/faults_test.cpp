#include <gtest/gtest.h>

#include <csignal>

#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

// A sanitizer reserves terabytes of addresses, so no cap can be put on those.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool can_cap_memory = false;
#else
constexpr bool can_cap_memory = true;
#endif

class Faults : public ::testing::Test {
 protected:
  /// What training says of the output of a shell command, under caps on memory and on CPU time.
  std::string refusal_of(const std::string& rows, int mebibytes = 1000) const {
    const std::string caps = can_cap_memory ? "ulimit -t 60 -v " + std::to_string(mebibytes << 10) + "; " : "";
    const Output output =
        folder.run("{ " + rows + "; } | (" + caps + "dyad train - -o model --method centroid --threads 1)");
    EXPECT_EQ(output.status, 1);
    EXPECT_TRUE(folder.files().empty());
    return output.err;
  }

  Folder folder;
};

using DISABLED_SlowFaults = Faults;

TEST_F(Faults, EndlessRowsAreRefused) {
  EXPECT_HAS(refusal_of("printf 'a\\tb\\nc\\t'; yes | tr -d '\\n'"), "line 2: the row is longer than 64.0M");
  EXPECT_HAS(refusal_of("printf 'label,text\\na,\"'; yes"), "is a quote left open?");
}

TEST_F(Faults, TooManyTermsLabelsOrLevelsAreRefused) {
  EXPECT_HAS(refusal_of("printf a; seq -f ' %.0f:1' 1000001 | tr -d '\\n'"),
             "line 1: the row has over 1,000,000 terms");
  EXPECT_HAS(refusal_of("seq -s, 10001 | tr '\\n' ' '; echo 1:1"), "over 10,000 labels");
  EXPECT_HAS(refusal_of("seq -s, 1000 | tr '\\n' ' '; seq -f ' %.0f:1' 20000 | tr -d '\\n'"),
             "taken once for each label");
  EXPECT_HAS(refusal_of("printf '{\"a\":'; yes [ | head -100000 | tr -d '\\n'"), "nested over 64 deep");
}

TEST_F(Faults, ADecompressionBombIsRefused) {
  EXPECT_HAS(refusal_of("yes \"$(printf '%4000s')\" | head -c 200M | zstd"), "500 times its size");
}

TEST_F(DISABLED_SlowFaults, TooManyClassesAreRefused) {
  EXPECT_HAS(refusal_of("seq -f '%.0f 1:1' 6000000", 2000), "line 5000001: there are over 5,000,000 classes");
}

TEST_F(Faults, RunningOutOfMemoryHasItsOwnStatus) {
  if (!can_cap_memory) GTEST_SKIP() << "memory cannot be capped under a sanitizer";
  const Output output =
      folder.run("yes \"a $(seq -s ' ' -f %.0f:1 999)\" | (ulimit -v 400000; dyad train - -o model --threads 1)");
  EXPECT_EQ(output.status, 3);
  EXPECT_HAS(output.err, "out of memory");
  EXPECT_TRUE(folder.files().empty());
}

TEST_F(Faults, AFullDiskAndAClosedPipeEndTheWork) {
  folder.write("rows", topic_rows(20, 5, 1));
  folder.output_of("dyad train rows -o model");
  for (const char* command : {"dyad train rows -o /dev/full", "dyad predict model rows >/dev/full"}) {
    const Output output = folder.run(command);
    EXPECT_EQ(output.status, 1);
    EXPECT_HAS(output.err, "No space left");
  }
  const Output output =
      folder.run("yes t1w1 | env --default-signal=PIPE dyad predict model | head -1; exit ${PIPESTATUS[1]}");
  EXPECT_EQ(output.status, 128 + SIGPIPE);
  EXPECT_LACKS(output.err, "dyad:");
}

TEST_F(Faults, CtrlCLeavesNoFileAndNoWorker) {
  folder.write("rows", topic_rows(3000, 20, 1, 0.5));
  const Output output =
      folder.run(R"(env --default-signal=INT dyad train rows -o model --method ova --threads 2 & parent=$!
      workers() { grep -l "^PPid:.$parent$" /proc/[0-9]*/status 2>/dev/null; }
      until seen=$(workers); [ -n "$seen" ]; do kill -0 $parent || exit; sleep 0.02; done
      kill -INT $parent; wait $parent; status=$?
      for _ in $(seq 100); do grep -qs '^State:.[RS]' $seen || break; sleep 0.05; done
      grep -s '^State:.[RS]' $seen; exit $status)");
  EXPECT_EQ(output.status, 128 + SIGINT);
  EXPECT_EQ(output.out, "");
  EXPECT_EQ(folder.files(), std::vector<std::string>{"rows"});
}

}  // namespace
}  // namespace dyad::testing
