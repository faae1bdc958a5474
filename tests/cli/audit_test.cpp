#include <fmt/core.h>
#include <gtest/gtest.h>

#include <array>
#include <set>

#include "core/base/strings.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

using Cells = std::vector<std::string>;
enum Column { row, label, suggestion, label_probability, suggestion_probability, text };

class Audit : public ::testing::Test {
 protected:
  /// Without the header. No cell may hold a comma.
  std::vector<Cells> audit(const std::string& content, const std::string& flags = "") const {
    folder.write("rows", content);
    std::vector<Cells> lines = parse_tsv(replace_all(folder.output_of("dyad audit rows " + flags), ",", "\t"));
    lines.erase(lines.begin());
    return lines;
  }

  /// The text of a new row of the class c0.
  static std::string first_class_text() { return parse_tsv(topic_rows(1, 1, 9))[0][1]; }

  const std::string rows = topic_rows(20, 10, 1, 0.1);
  Folder folder;
};

TEST_F(Audit, PutsChangedLabelsFirstAndSuggestsTheTrueOnes) {
  std::vector<Cells> given = parse_tsv(rows);
  std::set<Cells> changes;
  std::string changed;
  for (size_t place = 0; place < given.size(); ++place) {
    const std::string& given_label = given[place % 50 == 7 ? (place + 33) % given.size() : place][0];
    if (given_label != given[place][0]) changes.insert({std::to_string(place + 1), given_label, given[place][0]});
    changed += fmt::format("{}\t{}\n", given_label, given[place][1]);
  }
  ASSERT_EQ(changes.size(), 4U);
  std::set<Cells> found;
  for (const Cells& line : audit(changed, "--top 4")) {
    found.insert({line[row], line[label], line[suggestion]});
    EXPECT_LT(std::stod(line[label_probability]), std::stod(line[suggestion_probability]));
  }
  EXPECT_EQ(found, changes);
  EXPECT_EQ(audit(changed).size(), given.size());
}

TEST_F(Audit, CopiesDoNotVouchForEachOther) {
  std::string copies;
  for (const char* ending : {"", "", ".", " ticket1", " ticket2", " ticket3", " ticket4", " ticket5"})
    copies += fmt::format("c7\t{}{}\n", first_class_text(), ending);
  for (const Cells& line : audit(rows + copies, "--top 8")) {
    EXPECT_GT(std::stoi(line[row]), 200);
    EXPECT_EQ(line[suggestion], "c0");
  }
}

TEST_F(Audit, AClassThatIsWrittenToOnePatternIsNoFamily) {
  std::string titles = "driver\tsenior odd baker\n";
  for (int place = 0; place < 200; ++place) {
    const char* job = std::array{"baker", "driver", "nurse", "welder", "clerk"}[place % 5];
    titles += fmt::format("{0}\tsenior word{1} {0}\n", job, place);
  }
  const std::vector<Cells> lines = audit(titles);
  EXPECT_EQ(lines[0][row], "1");
  EXPECT_EQ(std::ranges::count_if(lines, [](const Cells& line) { return line[label] != line[suggestion]; }), 1);
}

TEST_F(Audit, ALabelWithNoOtherTextIsNotJudged) {
  const std::vector<Cells> lines = audit(rows + "c1\tzzqq\ncO\t" + first_class_text());
  const auto is_unjudged = [](const Cells& line) { return line[label_probability].empty(); };
  ASSERT_EQ(std::ranges::count_if(lines, is_unjudged), 2);
  const auto first = std::ranges::find_if(lines, is_unjudged);
  EXPECT_EQ(Cells(first->begin(), first->begin() + 3), (Cells{"202", "cO", "c0"}));
  EXPECT_EQ(first[1], (Cells{"201", "c1", "", "", "", "zzqq"}));
  for (auto line = lines.begin(); line != first; ++line) EXPECT_NE((*line)[label], (*line)[suggestion]);
  for (auto line = first + 2; line != lines.end(); ++line) EXPECT_EQ((*line)[label], (*line)[suggestion]);
}

TEST_F(Audit, NumbersDataRowsAcrossBlocks) {
  // Enough text for several blocks.
  std::string unlabelled;
  for (int line = 0; line < 3000; ++line) unlabelled += fmt::format("u\t\t{:x<100}\n", "");
  std::string table = "My export\nref\tlabel\ttext\n" + unlabelled + "\n";
  for (const std::string& line : split(trim(rows), '\n')) table += "r\t" + line + "\n";
  table += "=last\tc7\t\"" + first_class_text() + "\n\"\n";
  folder.write("rows", table);
  EXPECT_HAS(folder.output_of("dyad audit rows --id-column ref --top 1"),
             "row,id,label,suggestion,label_probability,suggestion_probability,text\n3201,'=last,c7,c0,");
}

TEST_F(Audit, JudgesEachOfARowsLabels) {
  const std::vector<Cells> lines = audit(rows + "c0;c7\t" + first_class_text(), "--label-separator ';'");
  ASSERT_EQ(lines.size(), 202U);
  for (const Cells& line : lines) {
    if (line[row] == "201") {
      EXPECT_EQ(line[suggestion] == "c0", line[label] == "c0");
    }
  }
}

TEST_F(Audit, DependsOnNeitherThreadsNorTheOrderOfRows) {
  EXPECT_EQ(audit(rows, "--threads 1"), audit(rows, "--threads 3"));
  const auto findings = [&](const Cells& lines) {
    std::multiset<Cells> all;
    for (const Cells& line : audit(join(lines, "\n"))) all.emplace(line.begin() + label, line.end());
    return all;
  };
  const Cells lines = split(trim(rows), '\n');
  EXPECT_EQ(findings(lines), findings({lines.rbegin(), lines.rend()}));
}

TEST_F(Audit, SaysWhenThereIsTooLittleToJudgeBy) {
  folder.write("same", "tea\tgreen leaf\nale\tGreen leaf\n");
  EXPECT_HAS(folder.run("dyad audit same").err, "at least two different texts");
  folder.write("few", "tea\tgreen leaf\ntea\tblack leaf\nale\tmalt\n");
  const Output output = folder.run("dyad audit few");
  EXPECT_EQ(output.status, 0);
  EXPECT_HAS(output.err, "so they are rough");
}

}  // namespace
}  // namespace dyad::testing
