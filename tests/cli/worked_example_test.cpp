#include <gtest/gtest.h>

#include "core/base/strings.h"
#include "core/storage/descriptor.h"
#include "core/workbook/workbook.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

std::string commands_in(const std::string& page) {
  std::string commands = "set -e\n";
  bool is_inside = false;
  for (const std::string& line : split(page, '\n')) {
    if (is_inside && line != "```") commands.append(line).push_back('\n');
    is_inside = line == "```sh" || (is_inside && line != "```");
  }
  return commands;
}

TEST(DISABLED_SlowWorkedExample, DoesWhatItsPageSays) {
  const Folder folder;
  folder.write("example", commands_in(read_file(source_file("docs/coding.md"))));
  std::vector<double> accuracies;
  for (const std::string& line : split(folder.output_of("sh example | grep '^accuracy  '"), '\n')) {
    if (!line.empty()) accuracies.push_back(std::stod(line.substr(line.find(' '))));
  }
  ASSERT_EQ(accuracies.size(), 2U);
  EXPECT_NEAR(accuracies[0], 50, 5);
  EXPECT_NEAR(accuracies[1], accuracies[0] + 8, 2);

  const auto truths = parse_tsv(folder.output_of("awk 'NR % 10 != 0' $(dyad data get gene-ontology)/coded.tsv"));
  const std::vector<SheetRow> rows = read_workbook(folder.read("rest.xlsx"), "").sheet.rows;
  ASSERT_EQ(rows.size(), truths.size() + 1);
  double answered = 0;
  double right = 0;
  for (size_t row = 0; row < truths.size(); ++row) {
    const std::vector<SheetCell>& cells = rows[row + 1].cells;
    if (cells.size() < 5 || cells[4].text != "ok") continue;
    ++answered;
    right += cells[1].text == truths[row][0] ? 1 : 0;
  }
  EXPECT_GT(right / answered, 0.87);
}

}  // namespace
}  // namespace dyad::testing
