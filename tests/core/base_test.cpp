#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "core/base/memory.h"
#include "core/base/options.h"
#include "core/base/parallel.h"
#include "core/base/parallel_sort.h"
#include "core/base/random.h"
#include "core/base/strings.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

Options sample(const Settings& settings) {
  return Options({OptionSpec::integer("rivals", 10, 1, 100, ""), OptionSpec::real("C", 1, 0.001, 10, ""),
                  OptionSpec::choice("kind", {"a", "b"}, ""), OptionSpec::flag("on", false, "")},
                 settings);
}

TEST(Options, KeepsDefaultsAndReadsBackItsOwnSpelling) {
  const Options options = sample({{"C", "1e-1"}, {"on", "TRUE"}});
  EXPECT_EQ(options.settings(), (Settings{{"C", "0.1"}, {"kind", "a"}, {"on", "true"}, {"rivals", "10"}}));
  EXPECT_EQ(sample(options.settings()).values(), options.values());
}

TEST(Options, RefusesBadValuesWithTheRange) {
  for (const char* bad : {"0", "101", "2.5", "", "ten"}) EXPECT_ERROR(sample({{"rivals", bad}}), "1 to 100");
  for (const char* bad : {"nan", "inf", "-1", "1,5"}) EXPECT_ERROR(sample({{"C", bad}}), "0.001 to 10");
  EXPECT_ERROR(sample({{"kind", "c"}}), "a | b");
  EXPECT_ERROR(parse_settings({"rivals"}), "KEY=VALUE");
}

TEST(Options, SuggestsTheNearestName) {
  EXPECT_ERROR(sample({{"rivls", "3"}}), "did you mean 'rivals'");
  EXPECT_ERROR(sample({{"c", "3"}}), "did you mean 'C'");
}

TEST(Sizes, AreWrittenAndReadInPowersOf1024) {
  EXPECT_EQ(format_bytes(uint64_t{330} << 30), "330G");
  EXPECT_EQ(format_bytes(1536 << 10), "1.5M");
  EXPECT_EQ(parse_bytes("1.5 GiB"), uint64_t{3} << 29);
  EXPECT_EQ(parse_bytes("512m"), uint64_t{512} << 20);
  EXPECT_ERROR(parse_bytes("lots"), "is no size");
  EXPECT_EQ(count_of(1234567, "class", "classes"), "1,234,567 classes");
}

TEST(Random, MixesAsSplitMix64) { EXPECT_EQ(mix_bits(0x9e3779b97f4a7c15ULL), 0xe220a8397b1dcdafULL); }

TEST(Parallel, VisitsEveryItemOnceOnAnyThreads) {
  for (const size_t threads : {1, 2, 7}) {
    std::vector<std::atomic<int>> visits(1001);
    with_threads(threads, [&] {
      EXPECT_EQ(thread_count(), threads);
      parallel_for(visits.size(), 10, [&](size_t index) { ++visits[index]; });
    });
    for (const auto& count : visits) ASSERT_EQ(count, 1);
  }
}

TEST(Parallel, SortsAsTheLibraryDoesAndPlacesEqualItemsAlikeOnAnyThreads) {
  using Item = std::pair<uint32_t, uint32_t>;
  Random random(1);
  for (const size_t size : {0, 1, 100, 16384, 40001, 70003}) {
    std::vector<Item> items;
    items.reserve(size);
    for (uint32_t place = 0; place < size; ++place) items.emplace_back(random.below(1000), place);
    const auto sorted_on = [&](size_t threads) {
      std::vector<Item> sorted = items;
      with_threads(threads, [&] { parallel_sort(sorted, [](Item a, Item b) { return a.first < b.first; }); });
      return sorted;
    };
    std::vector<Item> sorted = sorted_on(1);
    EXPECT_TRUE(sorted == sorted_on(3));
    EXPECT_TRUE(std::ranges::is_sorted(sorted, {}, &Item::first));
    parallel_sort(sorted);
    std::ranges::sort(items);
    EXPECT_TRUE(sorted == items);
  }
}

TEST(Threads, OneCallsNumberDoesNotBindAnother) {
  // Each of the two waits for the other, so both must run at once.
  std::atomic<int> arrived = 0;
  std::atomic<int> met = 0;
  const auto meet = [&](size_t /*index*/) {
    ++arrived;
    for (int tries = 0; tries < 2000 && arrived < 2; ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    met += arrived == 2 ? 1 : 0;
  };
  with_threads(1, [&] { std::thread([&] { with_threads(2, [&] { parallel_for(2, 1, meet); }); }).join(); });
  EXPECT_EQ(met, 2);
}

TEST(Memory, TheLeastLimitOfAControlGroupAndThoseAboveItCounts) {
  const Folder root;
  EXPECT_EQ(control_group_limit(root / "."), UINT64_MAX);
  root.write("proc/self/cgroup", "0::/slurm/job/step\n");
  root.write("sys/fs/cgroup/slurm/job/step/memory.max", "max\n");
  root.write("sys/fs/cgroup/slurm/job/memory.max", "3000\n");
  root.write("sys/fs/cgroup/slurm/other/memory.max", "1\n");
  EXPECT_EQ(control_group_limit(root / "."), 3000U);
  root.write("proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "2000\n");
  EXPECT_EQ(control_group_limit(root / "."), 2000U);
}

}  // namespace
}  // namespace dyad::testing
