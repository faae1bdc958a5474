#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstring>

#include "baselines/methods.h"
#include "core/base/hash.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

std::string model_bytes(std::string_view method) {
  const Folder folder;
  AtomicFile file(folder / "model");
  train_on("a\tgreen leaf\nb\tdark roast\nc\tdark leaf\na\tgreen tea\n", method).save(file);
  return folder.read("model");
}

std::string with_right_checksum(std::string bytes) {
  const uint64_t checksum = hash_bytes(std::string_view(bytes).substr(0, bytes.size() - 8));
  std::memcpy(&bytes[bytes.size() - 8], &checksum, 8);
  return bytes;
}

std::string error_in_using(const Folder& folder, const std::string& bytes) {
  return error_of([&] {
    const Classifier classifier = Classifier::load(folder.write("model", bytes), all_methods());
    SparseBuilder<float> row;
    for (uint32_t term = 0; term < classifier.schema.vocabulary.size(); ++term) row.add(term, 1);
    row.end_row();
    classifier.predict(std::move(row).build(classifier.schema.vocabulary.size()), 3);
  });
}

TEST(ModelFile, AnyCutOrChangedByteIsAnError) {
  const Folder folder;
  const std::string whole = model_bytes("centroid");
  ASSERT_EQ(error_in_using(folder, whole), "no error");
  for (size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 0x10;
    ASSERT_NE(error_in_using(folder, changed), "no error") << at;
    ASSERT_NE(error_in_using(folder, whole.substr(0, at)), "no error") << at;
  }
}

TEST(ModelFile, DamageUnderARightChecksumIsRefusedOrHarmless) {
  const Folder folder;
  for (const Method& method : all_methods()) {
    const std::string whole = model_bytes(method.name);
    size_t refused = 0;
    for (size_t at = 3; at + 8 < whole.size(); at += 4) {
      std::string changed = whole;
      changed[at] ^= 0x7f;
      refused += error_in_using(folder, with_right_checksum(changed)) != "no error" ? 1 : 0;
    }
    EXPECT_GT(refused, 100U) << method.name;
  }
}

TEST(ModelFile, ASmallFileThatClaimsAHugeSectionIsRefused) {
  std::string bytes = model_bytes("ds").substr(0, 136);
  bytes[64 + 6] = 0x7f;
  EXPECT_HAS(error_in_using(Folder(), with_right_checksum(bytes)), "section table");
}

TEST(ModelFile, ANewerFormatNamesBothVersions) {
  std::string bytes = model_bytes("ds");
  bytes[8] = 9;
  EXPECT_HAS(error_in_using(Folder(), bytes),
             fmt::format("format version 9, and this Dyad reads up to version {}", model_format_version));
}

TEST(ModelFile, FailedTrainingLeavesTheOldModelAndNothingElse) {
  const Folder folder;
  folder.write("model", "old");
  folder.write("rows", topic_rows(50, 10, 1));
  EXPECT_EQ(folder.run("echo 'no tab' | dyad train - -o model").status, 1);
  EXPECT_HAS(folder.run("trap '' XFSZ; ulimit -f 4; dyad train rows -o model").err, "cannot write model");
  EXPECT_EQ(folder.run("sleep 1 | timeout -s KILL 0.3 dyad train - -o model").status, 137);
  EXPECT_EQ(folder.read("model"), "old");
  EXPECT_EQ(folder.files(), (std::vector<std::string>{"model", "rows"}));
}

}  // namespace
}  // namespace dyad::testing
