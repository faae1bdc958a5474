#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

using Lines = std::vector<std::string>;

const Lines clean = {"tea café:1 green:1", "7 dark:1"};

TEST(FastText, LabelsMayStandAnywhere) {
  for (const char* form :
       {"__label__tea\xC2\xA0green café\n__label__7 dark\n", "__label__tea green café\n__label__7 dark\n",
        "green __label__tea café\r\n\r\ndark\t__label__7",
        "\xEF\xBB\xBF__label__tea\tgreen caf\xE9\n__label__7 , dark\n"}) {
    EXPECT_EQ(read_text(form).rows(), clean) << form;
  }
}

TEST(FastText, CountsRowsWithSeveralLabelsOrNone) {
  const Read read = read_text("__label__a __label__b __label__a x\nno label\n__label__c 1:2\n");
  EXPECT_EQ(read.rows(), (Lines{"a x:1", "b x:1", "c 1:1 2:1"}));
  EXPECT_HAS(read.warnings, "1 row without a label");
  EXPECT_HAS(read.warnings, "1 row with several labels");
  EXPECT_ERROR(read_text("__label__a __label__b x", {{"multi_label", "error"}}), "line 1: the row has several labels");
}

TEST(JsonLines, UsualFormsGiveTheSameRows) {
  for (const char* form : {R"({"label":"tea","text":"green caf\u00e9"})"
                           "\n"
                           R"({"text":"dark","label":7})",
                           "\xEF\xBB\xBF"
                           R"({ "Category": [" tea "], "meta": {"a": [[1]]}, "Text": "green\ncafé"})"
                           "\r\n\r\n"
                           R"({"Category":"7","Text":["dark"]})"
                           "\r\n",
                           R"({"text":"skipped"})"
                           "\n"
                           R"({"label":null,"text":"x"})"
                           "\n"
                           R"({"label":"tea","text":"café green"})"
                           "\n"
                           R"({"label":7,"text":"dark"})"}) {
    EXPECT_EQ(read_text(form).rows(), clean) << form;
  }
  EXPECT_EQ(read_text(R"({"label":[1.10,true,12345678901234567890123],"text":"x"})").rows(),
            (Lines{"1.10 x:1", "true x:1", "12345678901234567890123 x:1"}));
  EXPECT_EQ(read_text(R"({"a":"x","b":"y","c":"z"})", {{"label_column", "c"}, {"text_column", "a,b"}}).rows(),
            Lines{"z x:1 y:1"});
}

TEST(JsonLines, PythonsNanIsNull) {
  EXPECT_EQ(read_text(R"({"text":"\\\" NaN","label":["NaN",NaN],"price":-Infinity})").rows(), Lines{"NaN nan:1"});
}

TEST(JsonLines, FaultsNameTheirLineAndCause) {
  const std::string good = R"({"label":"a","text":"b"})"
                           "\n";
  EXPECT_ERROR(read_text(good + R"({"label":"a","text":Nothing})"), "line 2: bad JSON");
  EXPECT_ERROR(read_text("// notes, and more\n" + good + good), "line 1: bad JSON");
  EXPECT_ERROR(read_text(good + "7\n"), "line 2: there must be one JSON object");
  EXPECT_ERROR(read_text(good + R"({"label":"a","label":"b"})"), "line 2: the key 'label' is there twice");
  EXPECT_ERROR(read_text(R"([{"label":"a","text":"b"}])"), "lines=True");
  EXPECT_ERROR(read_text("{\n  \"label\": \"a\"\n}\n"), "one JSON object on each line");
  EXPECT_ERROR(read_text(R"({"label":{"0":"a"},"text":{"0":"b"}})"), "'label' holds an object");
  EXPECT_ERROR(read_text(R"({"kind":"a","body":"b"})"), "The columns are 'kind', 'body'");
}

TEST(JsonLines, PredictionEchoesIdsAndAnswersEveryLine) {
  const Folder folder;
  folder.write("train", "tea\tgreen\ncoffee\tdark\n");
  folder.write("new", R"({"id":5,"text":"dark"})"
                      "\n\n"
                      R"({"id":"x"})"
                      "\n");
  const auto rows = parse_tsv(folder.output_of("dyad train train -o m && dyad predict m new --id-column id"));
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_EQ(rows[0][0], "5");
  EXPECT_EQ(rows[0][1], "coffee");
  EXPECT_EQ(rows[2][0], "x");
  EXPECT_EQ(rows[2][1], "");
}

class Folders : public ::testing::Test {
 protected:
  void SetUp() override {
    folder.write("rows/coffee/1.txt", "dark\r\n\"roast\",\r\n");
    folder.write("rows/tea/green/2.txt", std::string("\xFF\xFE"
                                                     "c\0a\0f\0\xE9\0",
                                                     10));
    folder.write("rows/tea/green/.DS_Store", std::string("\0\1", 2));
    folder.write("rows/README", "not a row");
  }

  Folder folder;
};

TEST_F(Folders, GiveTheModelOfTheCleanFile) {
  folder.write("clean", "coffee\tdark \"roast\",\ntea/green\tcafé\n");
  const Output output = folder.run("dyad train rows/ -o a && dyad train clean -o b && cmp a b");
  EXPECT_EQ(output.status, 0) << output.err;
  EXPECT_HAS(output.err, "1 row without a label skipped");
  EXPECT_HAS(folder.output_of("dyad predict a rows --id-column file"), "\ncoffee/1.txt\tcoffee\t");
}

TEST_F(Folders, RefuseWhatIsNoText) {
  folder.write("rows/coffee/picture", std::string("GIF89a\0\0\0\1", 10));
  EXPECT_HAS(folder.run("dyad train rows -o m").err, "rows/coffee/picture: this is not a text file");
  EXPECT_HAS(folder.run("rm rows/coffee/picture; ln -s .. rows/coffee/up; dyad train rows -o m").err, "leads back");
  folder.write("all/train/a/1", "x");
  folder.write("all/test/a/1", "x");
  EXPECT_HAS(folder.run("dyad train all -o m").err, "name one of them");
}

TEST_F(Folders, ServeInASuiteThatHasABomAndCrlf) {
  folder.write("s.toml",
               "\xEF\xBB\xBF[[dataset]]\r\nname = 'f'\r\ntrain = 'rows'\r\ntest = 'rows'\r\n[[method]]\r\nname = "
               "'centroid'\r\n");
  EXPECT_HAS(folder.output_of("dyad run s.toml"), "**100.0**");
}

TEST(Convert, WritesEveryFileInOneVocabulary) {
  const Folder folder;
  folder.write("train.csv", "text,label\ngreen green,mint tea\ngreen,ale\n");
  folder.write("test.jsonl", R"({"label":"new","text":"green unseen"})");
  folder.write("later.txt", "unseen\ngreen\n");
  folder.output_of("gzip train.csv && dyad convert train.csv.gz test.jsonl --unlabelled later.txt -o v");
  EXPECT_EQ(folder.read("v/train.svm") + folder.read("v/test.svm") + folder.read("v/later.svm"),
            "2 1:2\n1 1:1\n3 1:1\n0\n0 1:1\n");
  EXPECT_EQ(folder.read("v/labels.tsv") + folder.read("v/vocabulary.tsv"),
            "number\tlabel\n1\tale\n2\tmint tea\n3\tnew\nfeature\tterm\n1\tgreen\n");
  EXPECT_HAS(folder.run("dyad convert v/train.svm -o v").err, "v/train.svm");
  EXPECT_EQ(folder.run("dyad convert train.csv.gz absent -o w").status, 1);
  EXPECT_TRUE(folder.files("w").empty());
}

TEST(Convert, WeighsByTheFirstFileAndKeepsIntegerLabels) {
  const Folder folder;
  folder.write("a", "-1 5:1 9:1\n20 5:1\n");
  folder.output_of("dyad convert a -o v --values tfidf && liblinear-train -q v/a.svm v/model");
  const std::string line = parse_tsv(folder.read("v/a.svm"))[0][0];
  EXPECT_TRUE(line.starts_with("-1 1:"));
  EXPECT_NEAR(std::stod(line.substr(5)), 1 / std::hypot(1, 1 + std::log(1.5)), 1e-6);
}

TEST(DISABLED_SlowSamples, AreReadWithoutOptions) {
  if (real_corpora().empty()) GTEST_SKIP() << "DYAD_CORPORA does not name a folder of real corpora";
  const Folder folder;
  for (const auto& [name, found] : Settings{{"banking77_train.csv", "10,003 rows, 77 classes"},
                                            {"banking77_test.csv", "3,080 rows, 77 classes"},
                                            {"bibtex_test.txt.xz", "159 classes, 1,836 terms"},
                                            {"cooking.stackexchange.txt.xz", "35,542 rows, 736 classes"},
                                            {"heart_scale --method ova", "270 rows, 2 classes, 13 terms"}}) {
    const Output output = folder.run("dyad train -o m " + real_corpora() + "/samples/" + name);
    EXPECT_EQ(output.status, 0);
    EXPECT_HAS(output.err, found);
  }
}

}  // namespace
}  // namespace dyad::testing
