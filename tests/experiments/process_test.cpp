#include "experiments/process/process.h"

#include <gtest/gtest.h>

#include <csignal>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

constexpr double mebibyte = 1 << 20;

class Process : public ::testing::Test {
 protected:
  ProcessResult run(const std::string& steps, Limits limits = {}, const std::function<void()>& tick = {}) {
    std::vector<std::string> words = split(replace_all(steps, "note-pid", "note-pid " + (folder / "pids")), ' ');
    words.insert(words.begin(), DYAD_MISBEHAVE);
    return run_measured(DYAD_PROGRAM, {words, folder / "log", limits}, tick);
  }

  void expect_gone(size_t count) {
    const std::vector<std::string> processes = split(folder.read("pids"), '\n');
    EXPECT_EQ(processes.size(), count);
    for (const std::string& process : processes) EXPECT_EQ(kill(std::stoi(process), 0), -1);
  }

  Folder folder;
};

TEST_F(Process, PeakMemoryIsTheChildsOwnUnderALargeParent) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "the memory of a sanitizer counts towards the peak";
#endif
  const std::string ballast(size_t{600} << 20, 'x');
  EXPECT_NEAR(static_cast<double>(run("hold 300").peak_bytes) / mebibyte, 300, 15);
  EXPECT_LT(static_cast<double>(run("exit 0").peak_bytes) / mebibyte, 30);
  EXPECT_EQ(ballast.back(), 'x');
}

TEST_F(Process, PeakMemoryAddsUpWorkersAndCountsSharedPagesOnce) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "the shadow memory of the thread sanitizer counts towards the peak";
#endif
  EXPECT_NEAR(static_cast<double>(run("hold 100 fork hold 150 sleep 2500").peak_bytes) / mebibyte, 400, 20);
  EXPECT_NEAR(static_cast<double>(run("hold 200 share sleep 1000").peak_bytes) / mebibyte, 200, 20);
}

TEST_F(Process, ReportsHowItEnded) {
  EXPECT_TRUE(run("say hello").succeeded());
  EXPECT_EQ(folder.read("log"), "hello\n");
  EXPECT_EQ(run("exit 7").code, 7);
  EXPECT_EQ(run("crash").ending, Ending::signalled);
  EXPECT_EQ(run("hold 200 hang", {60, 100 << 20}).ending, Ending::over_memory);
  EXPECT_EQ(run_measured(DYAD_PROGRAM, {{"no-such-program"}, folder / "log"}).ending, Ending::not_started);
}

TEST_F(Process, ATimeOutKillsEvenDetachedDescendants) {
  EXPECT_EQ(run("fork detach fork note-pid hang", {2, 0}).ending, Ending::over_time);
  expect_gone(4);
}

TEST_F(Process, GivingUpKillsTheProgram) {
  const auto give_up_once_started = [&] {
    if (std::filesystem::exists(folder / "pids") && !folder.read("pids").empty()) fail("enough");
  };
  EXPECT_ERROR(run("note-pid hang", {}, give_up_once_started), "enough");
  expect_gone(1);
}

}  // namespace
}  // namespace dyad::testing
