#include <fmt/core.h>
#include <gtest/gtest.h>

#include "baselines/methods.h"
#include "core/base/strings.h"
#include "core/storage/descriptor.h"
#include "experiments/trial/record.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

// The files under tests/stored were written by the version that their folder names, and must never be written again.
namespace dyad::testing {
namespace {

/// Labels must be equal, and numbers close.
void expect_table(const std::string& output, const std::filesystem::path& stored) {
  SCOPED_TRACE(stored);
  const auto found = parse_tsv(output);
  const auto expected = parse_tsv(read_file(stored));
  ASSERT_EQ(found.size(), expected.size());
  for (size_t row = 0; row < found.size(); ++row) {
    ASSERT_EQ(found[row].size(), expected[row].size());
    for (size_t column = 0; column < found[row].size(); ++column) {
      if (const auto number = parse_number<double>(expected[row][column])) {
        EXPECT_NEAR(std::stod(found[row][column]), *number, 1e-3);
      } else {
        EXPECT_EQ(found[row][column], expected[row][column]);
      }
    }
  }
}

TEST(Stored, EveryModelGivesTheAnswersThatItGave) {
  const Folder folder;
  for (uint32_t version = 1; version <= model_format_version; ++version) {
    const std::filesystem::path stored = source_file(fmt::format("tests/stored/model-{}", version));
    size_t models = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(stored)) {
      if (entry.path().extension() != ".dyad") continue;
      const std::filesystem::path answers = std::filesystem::path(entry.path()).replace_extension(".tsv");
      const std::string rows = entry.path().parent_path() / "rows.txt";
      const size_t top_k = parse_tsv(read_file(answers)).at(0).size() / 2;
      std::string command = fmt::format("dyad predict '{}' '{}' --top-k {}", entry.path().native(), rows, top_k);
      for (const auto& [flag, name] : {std::pair("--vectors", "rows.npy"), std::pair("--encoder", "tiny")}) {
        if (const auto given = entry.path().parent_path() / name; exists(given))
          command += fmt::format(" {} '{}'", flag, given.native());
      }
      expect_table(folder.output_of(command), answers);
      EXPECT_EQ(Classifier::load(entry.path(), all_methods()).format_version, version);
      ++models;
    }
    EXPECT_GE(models, version == model_format_version ? all_methods().size() : 1);
  }
}

TEST(Stored, ModelsOfFormat1GiveTheirFeaturesAndTakeUpdatesAsTheyDid) {
  for (const std::string name : {"class-svms", "pairs-and-grams"}) {
    const Folder folder;
    const std::filesystem::path stored = source_file("tests/stored/model-1/" + name);
    std::filesystem::copy(stored, folder / ".");
    expect_table(folder.output_of("dyad features dyad.dyad rows.txt --class c0"), stored / "features.tsv");
    folder.output_of("dyad update dyad.dyad more.txt --remove c1 -o updated");
    expect_table(folder.output_of("dyad predict updated rows.txt --top-k 3"), stored / "updated.tsv");
    const Classifier old = Classifier::load(stored / "dyad.dyad", all_methods());
    EXPECT_GT(std::get<double>(fact_of(old, "network_weight")), 0);
    EXPECT_EQ(std::get<double>(fact_of(old, "svm_weight")) > 0, name == "class-svms");
  }
}

TEST(Stored, AModelOfFormat2KeepsItsClassTable) {
  const Classifier stored = Classifier::load(source_file("tests/stored/model-2/dyad.dyad"), all_methods());
  EXPECT_EQ(stored.schema.classes.to_vector(),
            (std::vector<ClassInfo>{{"c0", "Zéro", "The first class", "top"}, {"top", "Top"}}));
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
