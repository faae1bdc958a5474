#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

using Lines = std::vector<std::string>;

Lines labels_of(std::string_view content) { return read_text(content).corpus.schema.labels.to_vector(); }

TEST(Labels, UnicodeFormsAreOneClass) { EXPECT_EQ(labels_of("th\u00e9\tgreen\nthe\u0301\tleaf"), Lines{"th\u00e9"}); }

TEST(Labels, AModelKeepsTheSpellingThatItWasTrainedWith) {
  Classifier old = train_on("a\tgreen\nb\tdark\n", "dyad");
  old.schema.labels = StringTable::of(Lines{"1.0", "the\u0301"});
  EXPECT_EQ(update_with(old, R"({"label":[1,"th\u00e9"],"text":"leaf"})").class_count(), 2U);
}

TEST(Labels, ANumberWithAZeroFractionIsWhole) {
  EXPECT_EQ(labels_of("1.0 1:1\n1 2:1\n1.000000e+00 3:1\n1.50 4:1"), (Lines{"1", "1.50"}));
  EXPECT_EQ(labels_of(R"({"label":[7512,7512.0],"text":"x"})"), Lines{"7512"});
  EXPECT_EQ(labels_of(R"({"label":"7512.0","text":"x"})"), Lines{"7512.0"});
}

TEST(Labels, ThoseThatLookAlikeAreNamedByEveryCommand) {
  const Folder folder;
  for (const auto& [known, other] : Settings{{"7512", "7512.0"}, {"0110", "110"}, {"THÉ", "thé"}}) {
    folder.write("old", known + "\tgreen\nale\tmalt\n");
    folder.write("new", other + "\tgreen\n");
    folder.write("s.toml", "[[dataset]]\nname = 'd'\ntrain = 'old'\ntest = 'new'\n[[method]]\nname = 'centroid'\n");
    EXPECT_LACKS(folder.run("dyad train old -o m").err, "look alike");
    for (const char* command :
         {"cat old new | dyad train - -o n", "dyad test m new", "dyad update m new -o n", "dyad run s.toml"}) {
      EXPECT_HAS(folder.run(command).err, fmt::format("the labels '{}' and '{}' look alike", known, other)) << command;
    }
  }
}

TEST(Labels, ComeBackFromPredictAsTheyWent) {
  const Folder folder;
  folder.write("rows", "=coffee\t-dark roast\ntea\tgreen leaf\n");
  folder.output_of("dyad train rows -o m && dyad predict m rows --csv >coded && dyad train coded -o again");
  EXPECT_HAS(folder.read("coded"), "'=coffee");
  EXPECT_EQ(folder.output_of("dyad predict again rows --csv"), folder.read("coded"));
  const std::string said = folder.run("printf \"label,text\\n'=coffee,bean\\ntae,leaf\" | dyad update m - -o m").err;
  EXPECT_HAS(said, "1 new class: 'tae'\n");
}

TEST(Labels, OddOnesInFastTextAreNamedWithTheirLine) {
  const std::string joined = "__label__c dark\n__label__a,__label__b green";
  EXPECT_HAS(read_text(joined).warnings, "line 2: a label holds __label__");
  EXPECT_EQ(read_text(joined, {{"label_separator", ","}}).rows(), (Lines{"c dark:1", "a green:1", "b green:1"}));
  EXPECT_HAS(read_text("__label__head baker\tbread").warnings, "line 1: the label ends at its first space");
  EXPECT_LACKS(read_text("__label__a __label__b\tbread").warnings, "line 1");
}

TEST(Labels, ControlCharactersReachNoPerson) {
  const Folder folder;
  folder.write("rows", "a\x1b[2J\xC2\x9b\tgreen leaf\n=b\tdark roast\n");
  folder.write("wrong", "a\x1b[2J\xC2\x9b\tdark\nc\x1b\tgreen\n=b\tgreen\n");
  folder.write("s.toml", "[[dataset]]\nname = \"d\\u001b\"\ntrain = 'rows'\ntest = 'rows'\n[[method]]\nname = 'knn'\n");
  const Output output = folder.run(
      "dyad train rows -o m && dyad test m wrong --per-class classes && dyad explain m rows && dyad update m wrong -o n"
      " && dyad run s.toml --out out && cat out/table.md out/table.tex"
      " && script -qec 'dyad predict m rows 2>/dev/null' /dev/null");
  EXPECT_EQ(output.status, 0) << output.err;
  EXPECT_HAS(output.out, "a\\u001b[2J\\u009b");
  EXPECT_EQ((output.out + output.err).find_first_of("\x1b\x9b"), std::string::npos);
  EXPECT_HAS(folder.read("classes"), "\n'=b\t");
  EXPECT_HAS(folder.output_of("dyad predict m rows"), "a\x1b[2J") << "a program gets the label itself";
}

}  // namespace
}  // namespace dyad::testing
