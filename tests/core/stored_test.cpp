#include <gtest/gtest.h>

#include "baselines/methods.h"
#include "core/storage/descriptor.h"
#include "experiments/trial/record.h"
#include "tests/support/files.h"

// The files under tests/stored were written by the version that their folder names, and must never be written again.
namespace dyad::testing {
namespace {

TEST(Stored, EveryModelGivesTheAnswersThatItGave) {
  const Folder folder;
  size_t models = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_file("tests/stored"))) {
    if (entry.path().extension() != ".dyad") continue;
    SCOPED_TRACE(entry.path());
    const std::string rows = entry.path().parent_path() / "rows.txt";
    const auto found = parse_tsv(folder.output_of("dyad predict --top-k 1 " + entry.path().native() + " " + rows));
    const auto expected = parse_tsv(read_file(std::filesystem::path(entry.path()).replace_extension(".tsv")));
    ASSERT_EQ(found.size(), expected.size());
    for (size_t row = 0; row < found.size(); ++row) {
      EXPECT_EQ(found[row][0], expected[row][0]);
      EXPECT_NEAR(std::stod(found[row][1]), std::stod(expected[row][1]), 1e-3);
    }
    ++models;
  }
  EXPECT_GE(models, all_methods().size());
  EXPECT_TRUE(std::filesystem::exists(source_file("tests/stored/model-" + std::to_string(model_format_version))));
}

TEST(Stored, RecordsOfEveryVersionStillMakeTheirTable) {
  for (int version = 1; version <= record_version; ++version) {
    const Folder folder;
    const std::string stored = source_file("tests/stored/record-" + std::to_string(version));
    folder.output_of("cp -R " + stored + "/records . && dyad report .");
    EXPECT_EQ(folder.read("table.csv"), read_file(stored + "/table.csv"));
  }
}

}  // namespace
}  // namespace dyad::testing
