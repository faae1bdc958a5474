#include <gtest/gtest.h>

#include "experiments/json.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

class Coding : public ::testing::Test {
 protected:
  void SetUp() override {
    folder.write("train.csv",
                 "Description,Code\ngreen leaf,tea\nblack leaf,tea\n\"dark, bitter bean\",=coffee\nsweet bean,cocoa\n");
    folder.write("new.csv", "Ref,Description\n007,green leaf\n\"a,b\",bean\n9,zzqq\n10,dark bitter\n");
    folder.output_of("dyad train train.csv -o model");
  }

  Folder folder;
};

TEST_F(Coding, EchoesIdsAndLeavesDoubtfulRowsEmpty) {
  const auto rows = parse_tsv(folder.output_of("dyad predict model new.csv --id-column ref --min-probability 0.9"));
  ASSERT_EQ(rows.size(), 4U);
  const std::vector<std::vector<std::string>> ids_and_labels = {
      {"007", "tea"}, {"a,b", ""}, {"9", ""}, {"10", "=coffee"}};
  for (size_t row = 0; row < rows.size(); ++row)
    EXPECT_EQ(std::vector(rows[row].begin(), rows[row].end() - 1), ids_and_labels[row]);
  EXPECT_GT(std::stod(rows[1][2]), 0);
}

TEST_F(Coding, WritesCsvThatASpreadsheetWillNotRun) {
  const std::string csv = folder.output_of("dyad predict model new.csv --id-column Ref --min-probability 0.9 --csv");
  for (const char* part : {"id,label,status,guess_1,score_1,text\n007,tea,ok,tea,", "\n\"a,b\",,doubtful,cocoa,",
                           "\n9,,no_known_term,", "\n10,'=coffee,ok"})
    EXPECT_HAS(csv, part);
}

TEST_F(Coding, RefusesAPrecisionThatItCannotPromise) {
  EXPECT_HAS(folder.run("dyad predict model new.csv --precision 0.95").err, "no threshold reaches");
  EXPECT_HAS(folder.run("dyad train train.csv -o ds --method ds && dyad predict ds new.csv --precision 0.5").err,
             "no probabilities");
}

TEST_F(Coding, KeepsThePrecisionThatItPromises) {
  folder.write("train", topic_rows(100, 60, 1, 0.75));
  folder.write("test", topic_rows(100, 30, 2, 0.75));
  const auto rows = parse_tsv(folder.output_of("dyad train train -o big && dyad predict big test --precision 0.9"));
  double answered = 0, right = 0;
  for (size_t row = 0; row < rows.size(); ++row) {
    answered += rows[row][0].empty() ? 0 : 1;
    right += rows[row][0].substr(rows[row][0].empty() ? 0 : 1) == std::to_string(row % 100) ? 1 : 0;
  }
  EXPECT_NEAR(right / answered, 0.9, 0.05);
  const Json shown = Json::parse(folder.output_of("dyad test big test --json"))["coverage"][5];
  EXPECT_EQ(shown["option"], "--precision 0.9");
  EXPECT_NEAR(shown["coverage"].get<double>(), answered / 3000, 1e-9);
}

TEST_F(Coding, ExplainsWithTheWordsOfTheClass) {
  const Json row = Json::parse(folder.output_of("echo 'sweet zzqq leaf' | dyad explain model --json"));
  std::map<std::string, std::string> first_words;
  for (const Json& entry : row["classes"])
    first_words[entry["label"]] = entry["words"].empty() ? "" : entry["words"][0]["word"];
  EXPECT_HAS(first_words["cocoa"], "sweet");
  EXPECT_HAS(first_words["tea"], "leaf");
  EXPECT_EQ(first_words["=coffee"], "");
}

TEST_F(Coding, ReportsEachClassAndTheConfusions) {
  folder.write("test.tsv", "tea\tgreen\ntea\tsweet\ncocoa\tsweet\n");
  EXPECT_HAS(folder.output_of("dyad test model test.tsv --per-class classes.csv"), "1  tea -> cocoa");
  EXPECT_EQ(folder.read("classes.csv"),
            "label,support,precision,recall,f1,predicted\ncocoa,1,0.5,1,0.666667,2\ntea,2,1,0.5,0.666667,1\n");
}

TEST_F(Coding, UpdatesAModelInPlace) {
  folder.write("more.csv", "Code,Description\nale,pale malt\n");
  const auto rows = parse_tsv(folder.output_of(
      "dyad update model more.csv --remove tea -o model && printf 'malt\\ngreen\\n' | dyad predict model"));
  EXPECT_EQ(rows.at(0)[0], "ale");
  EXPECT_EQ(rows.at(1)[0], "");
}

}  // namespace
}  // namespace dyad::testing
