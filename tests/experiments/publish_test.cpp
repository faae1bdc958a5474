#include <gtest/gtest.h>

#include "experiments/json.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

TEST(Publishing, TakesOnlyRecordsOfOneCleanCommit) {
  const Folder folder;
  folder.write("rows", "tea\tgreen leaf\ncoffee\tdark roast\n");
  folder.write("suite.toml", R"(seeds = [1, 2]
dataset = [{ name = "toy", train = "rows", test = "rows" }]
method = [{ name = "centroid" }])");
  folder.output_of("dyad run suite.toml --out out");
  const std::vector<std::string> records = folder.files("out/records");
  ASSERT_EQ(records.size(), 2U);
  const auto checked = [&](const std::vector<std::string>& commits) {
    for (size_t at = 0; at < records.size(); ++at) {
      Json record = Json::parse(folder.read("out/records/" + records[at]));
      record.at("provenance").at("commit") = commits[at];
      folder.write("out/records/" + records[at], record.dump(2));
    }
    return folder.run(source_file("scripts/one-clean-commit") + " out");
  };
  EXPECT_EQ(checked({"ab12", "ab12"}).status, 0);
  for (const std::vector<std::string>& commits :
       {std::vector<std::string>{"ab12", "cd34"}, {"ab12-dirty", "ab12-dirty"}, {"unknown", "unknown"}}) {
    const Output refusal = checked(commits);
    EXPECT_EQ(refusal.status, 1);
    EXPECT_HAS(refusal.err, commits[1]);
  }
  EXPECT_HAS(folder.run(source_file("scripts/one-clean-commit") + " elsewhere").err, "elsewhere has no records");
}

}  // namespace
}  // namespace dyad::testing
