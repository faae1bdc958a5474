#include "core/base/strings.h"
#include "dyad/dyad.h"
#include "tests/support/harness.h"
#include "tests/support/tagged_rows.h"
#include "tests/support/tiny_encoder.h"

namespace dyad::testing {
namespace {

class Sets : public Harness {
 protected:
  void SetUp() override {
    folder.write("train", tagged_rows(600, 1));
    folder.write("test", tagged_rows(300, 2));
  }

  void train(const std::string& flags = "") const {
    folder.output_of("dyad train train -o model --multi-label set " + flags);
  }

  Json tested(const std::string& model = "model") const {
    return Json::parse(folder.output_of("dyad test --json " + model + " test"));
  }

  /// Sorted, with blanks between.
  std::string set_for(const std::string& text, const std::string& flags = "") const {
    const auto cells =
        parse_tsv(folder.output_of(fmt::format("echo '{}' | dyad predict model --labels {}", text, flags))).at(0);
    std::vector<std::string> labels;
    for (size_t place = 0; place < cells.size(); place += 2) labels.push_back(cells[place]);
    std::ranges::sort(labels);
    return join(labels, " ");
  }
};

TEST_F(Sets, EachLabelGetsAProbabilityOfItsOwn) {
  train("--threads 3");
  const Json figures = tested();
  EXPECT_GT(figures["set_micro_f1"], 0.7);
  EXPECT_LT(figures["set_calibration_error"], 0.06);
  EXPECT_EQ(set_for("word1 word4 word2 about"), "c1 c2 c4");
  EXPECT_EQ(set_for("word3 word3 word3 word3 word3"), "c3");
  folder.output_of("tac train | dyad train - -o again --multi-label set --threads 1");
  EXPECT_EQ(folder.read("again"), folder.read("model"));

  folder.output_of("dyad train train -o each");
  EXPECT_GT(figures.value("set_micro_f1", 0.0), tested("each").value("set_micro_f1", 1.0) + 0.03);
  EXPECT_HAS(folder.run("dyad predict each test --labels --precision 0.8").err, "--multi-label set");
  EXPECT_HAS(folder.run("dyad update each test -o more --multi-label set").err, "one label a row");
}

TEST_F(Sets, APrecisionHoldsOverAllLabelsAndMayLeaveASetEmpty) {
  train();
  const Json figures = tested();
  const auto promise = std::ranges::find(figures["coverage"], "--labels --precision 0.8",
                                         [](const Json& row) { return row.value("option", ""); });
  ASSERT_NE(promise, figures["coverage"].end());
  EXPECT_GT(promise->at("precision"), 0.76);
  const std::string answered =
      folder.output_of("dyad predict model test --labels --precision 0.8 | grep -o 'c[0-9]' | wc -l");
  EXPECT_NEAR(std::stod(answered) * promise->value("precision", 0.0),
              promise->value("recall", 0.0) * figures.value("rows", 0.0), 0.01);
  const Json doubtful =
      Json::parse(folder.output_of("echo about | dyad predict model --labels --min-probability 0.95 --json"));
  EXPECT_EQ(doubtful["status"], "doubtful");
  EXPECT_EQ(doubtful["labels"], Json::array());
  EXPECT_EQ(folder.output_of("printf 'zzz\\n\\n' | dyad predict model --labels"), "\t0\n\t0\n");
}

TEST_F(Sets, RowsThatNoLabelFitsCountIfAsked) {
  // Only the rarer labels stay, so that most rows have none.
  folder.output_of("sed -i -E 's/__label__c([0-9]|1[0-4]) //g' train test");
  const auto figures_of = [&](const std::string& model) {
    return Json::parse(folder.output_of("dyad test --json --format fasttext --empty-sets " + model + " test"));
  };
  EXPECT_HAS(folder.run("dyad train train -o skips --format fasttext --multi-label set").err, "give --empty-sets");
  EXPECT_HAS(folder.run("dyad train train -o each --format fasttext --empty-sets").err, "--multi-label set");
  train("--format fasttext --empty-sets");
  folder.output_of("dyad calibrate skips test --format fasttext --empty-sets -o calibrated");
  EXPECT_LT(figures_of("skips")["set_precision"], 0.4);
  for (const std::string model : {"model", "calibrated"}) EXPECT_GT(figures_of(model)["set_precision"], 0.5) << model;
  EXPECT_EQ(Json::parse(folder.output_of("dyad test --json --format fasttext model test")), figures_of("model"));
  EXPECT_EQ(set_for("about word1 word2 word0"), "");

  const size_t classes = Json::parse(folder.output_of("dyad info --json skips"))["classes"];
  EXPECT_EQ(Json::parse(folder.output_of("dyad info --json model"))["classes"], classes);
  const auto cells = parse_tsv(folder.output_of("echo word1 | dyad predict model --top-k 99")).at(0);
  EXPECT_EQ(cells.size(), 2 * classes);
  EXPECT_EQ(std::ranges::count(cells, ""), 0);
}

TEST_F(Sets, AnUpdateCanEmptyASet) {
  folder.write("train", "__label__a __label__b green tea\n__label__c dark coffee\n");
  folder.write("more.jsonl", R"({"labels": [], "text": "green tea"})");
  train();
  folder.output_of("dyad update model more.jsonl --empty-sets -o model");
  EXPECT_EQ(set_for("green tea", "--min-probability 0.5"), "");
  EXPECT_EQ(set_for("dark coffee"), "c");
  EXPECT_HAS(folder.output_of("echo green tea | dyad explain model"), "(no label)");
  EXPECT_HAS(folder.run("dyad update model --remove a --remove b --remove c -o model").err, "nothing would be left");
}

TEST_F(Sets, ListsInCellsAreReadAsPandasJsonAndPostgresWriteThem) {
  for (const std::string cell : {"['a, b', \"\"it's\"\"]", "[\"\"a, b\"\",\"\"it's\"\"]", "{\"\"a, b\"\",it's}"}) {
    folder.write("train", "tags,text\n\"" + cell + "\",green tea\n[c],dark coffee\n[],water\n");
    train("--label-separator ,");
    EXPECT_EQ(set_for("green tea"), "a, b it's") << cell;
    EXPECT_EQ(set_for("dark coffee"), "c");
  }
  folder.write("train", "tags,text\n\"[a]\n[b]\",green tea\nc,dark coffee\n");
  train("--label-separator newline");
  EXPECT_EQ(set_for("green tea"), "[a] [b]");
}

TEST_F(Sets, WhatLooksLikeNoSetsIsNamed) {
  const auto warnings_for = [&](const std::string& rows) {
    folder.write("rows", rows);
    return folder.run("dyad train rows -o model --multi-label set").err;
  };
  EXPECT_HAS(warnings_for("a b\ttea\nc\tmilk\n"), "no row has several labels");
  EXPECT_LACKS(warnings_for("a\ttea\nb\ttea\nc\tmilk\n"), "no row has several labels");
  EXPECT_HAS(warnings_for(R"({"labels": [0, 1, 0], "text": "tea"})"), "list their names");
}

TEST_F(Sets, TheScorerLearnsFromFewRowsThatHaveManyLabels) {
  folder.write("train", tagged_rows(80, 1));
  EXPECT_LACKS(folder.run("dyad train train -o model --multi-label set").err, "nearest centroid");
}

TEST_F(Sets, AnAuditFindsLabelsThatWereAddedAtRandom) {
  std::string rows;
  Random random(1);
  for (size_t row = 0; row < 1200; ++row) {
    const size_t label = random.below(100);
    if (row % 100 == 0) rows += fmt::format("__label__c{} ", (label + 37) % 100);
    rows += fmt::format("__label__c{0} __label__d{1} w{0}x{2} w{0}y{3} w{0}z{4} other{1}\n", label, label % 7,
                        random.below(3), random.below(3), random.below(3));
  }
  folder.write("train", rows);
  const auto listed = parse_tsv(
      folder.output_of("dyad audit train --multi-label set --gram-words 0 --top 12 | tr , '\\t' | tail -n +2"));
  EXPECT_GE(std::ranges::count_if(listed, [](const auto& cells) { return std::stoi(cells[0]) % 100 == 1; }), 10);
}

TEST_F(Sets, OvaAndKnnTakeNoLabelOfARowForAWrongOne) {
  for (const std::string method : {"ova", "knn"}) {
    folder.write("train", "__label__a __label__b tea\n__label__a __label__b tea leaf\n__label__c __label__d milk\n");
    train("--method " + method);
    const auto cells = parse_tsv(folder.output_of("echo tea | dyad predict model --top-k 3")).at(0);
    EXPECT_GT(std::stod(cells.at(3)), 0.3) << method;
    EXPECT_LE(std::stod(cells.at(5)), 0) << method;
    EXPECT_EQ(set_for("milk"), "c d");
    folder.write("train", "a\ttea\nc\tmilk\nb\ttea\nd\tmilk\n");
    train("--method " + method);
    EXPECT_EQ(set_for("tea"), "a b") << "a set that is spread over rows";
  }
}

TEST_F(Sets, AnUpdateAddsCorrectsAndRemoves) {
  train();
  folder.write("more", "__label__new __label__c2 novel thing\n__label__new __label__c2 novel matter\n");
  folder.output_of("dyad update model more --remove c1 -o model");
  EXPECT_EQ(set_for("novel thing"), "c2 new");
  EXPECT_HAS(set_for("novel"), "new");
  EXPECT_EQ(set_for("word1 word4 word2 about"), "c2 c4");
  folder.output_of("echo '__label__new __label__c5 novel thing' | dyad update model - -o model");
  EXPECT_EQ(set_for("novel thing"), "c5 new");
  EXPECT_HAS(folder.output_of("echo novel thing | dyad explain model"), "1.00  c5, new");
}

TEST_F(Sets, CalibrationFollowsRowsThatHaveFewerLabels) {
  train();
  folder.output_of("sed -i -E 's/^(__label__[^ ]+ )(__label__[^ ]+ )+/\\1/' test");
  const double before = tested()["set_calibration_error"];
  folder.output_of("dyad calibrate model test -o model");
  EXPECT_GT(before, 0.15);
  EXPECT_LT(tested()["set_calibration_error"], 0.06);
}

TEST_F(Sets, AnAnnotatedTableHasThemInOneCellAndReadsBack) {
  folder.write("train.csv", "tags,text\na;b/c,green tea\nd,dark coffee\n");
  folder.write("new.csv", "id,text\n1,green tea\n");
  folder.output_of("dyad train train.csv -o model --multi-label set --label-separator /");
  EXPECT_HAS(folder.output_of("dyad predict model new.csv --labels --csv"), "\n\"a;b/c\",ok,");
  for (const std::string table : {"out.csv", "out.xlsx"}) {
    folder.output_of("dyad predict model new.csv --labels --annotate " + table);
    const Json figures = Json::parse(folder.output_of("dyad test model --json " + table));
    EXPECT_EQ(figures["labels_a_row"], 2);
    EXPECT_EQ(figures["set_micro_f1"], 1);
  }
  folder.write("train.csv", "tags,text\na/b,green tea\nc/d,dark coffee\n");
  folder.output_of("dyad train train.csv -o each --label-separator /");
  folder.output_of("dyad predict each new.csv --labels --annotate each.csv");
  EXPECT_LACKS(folder.run("dyad update each each.csv -o each").err, "new class");
}

TEST_F(Sets, ALabelThatTheTextNamesIsFoundUnlessItsWordsAreLeftOut) {
  std::string rows;
  Random random(1);
  const auto name = [](size_t label) { return fmt::format("tag{:c}{:c}", 'a' + label / 20, 'a' + label % 20); };
  for (size_t row = 0; row < 600; ++row) {
    const size_t label = random.below(200);
    const size_t named = random.below(3) > 0 ? label : random.below(200);
    rows += fmt::format("__label__{0} __label__other{1} {2} word{1} filler{3}\n", name(label), row % 5, name(named),
                        random.below(50));
  }
  // No row of this class has its name.
  folder.write("train", rows + "__label__saffron filler1\n__label__other1 saffron word1\n");
  train("--gram-words 0");
  EXPECT_HAS(folder.output_of("echo saffron word2 | dyad predict model --top-k 3"), "saffron");
  train("--gram-words 0 --set without_features=label_words");
  EXPECT_LACKS(folder.output_of("echo saffron word2 | dyad predict model --top-k 3"), "saffron");
}

TEST_F(Sets, ConvertKeepsThem) {
  folder.write("train", "__label__b __label__a tea\n__label__c milk\n");
  folder.write("test", "__label__c __label__a milk\n__label__b tea\n");
  folder.output_of("dyad convert train test -o out --multi-label set");
  EXPECT_EQ(folder.output_of("cut -d' ' -f1 out/train.svm out/test.svm"), "2,1\n3\n3,1\n2\n");
}

TEST_F(Sets, WorkWithATaxonomy) {
  std::string taxonomy = "code,name\nlone,quite alone\n";
  for (int label = 0; label < 30; ++label) taxonomy += fmt::format("c{0},name{0}\n", label);
  folder.write("codes.csv", taxonomy);
  train("--taxonomy codes.csv");
  EXPECT_GT(tested()["set_micro_f1"], 0.7);
  EXPECT_EQ(set_for("alone"), "lone");
  folder.output_of("echo '__label__lone __label__c5 novel thing' | dyad update model - -o model");
  EXPECT_EQ(set_for("novel thing"), "c5 lone");
  EXPECT_HAS(folder.run("dyad predict model test --precision 0.8 --back-off").err, "not sets");
}

TEST_F(Sets, CalibrationMendsATaxonomyWithoutRows) {
  std::string taxonomy = "code,name\n";
  for (int label = 0; label < 30; ++label)
    taxonomy += fmt::format("c{0},word{1}\n", label, label % 3 == 0 ? label : 29 - label);
  folder.write("codes.csv", taxonomy);
  folder.output_of("dyad train --taxonomy codes.csv -o model --multi-label set");
  folder.output_of("dyad calibrate model train -o model");
  EXPECT_LT(tested()["set_calibration_error"], 0.04);
}

TEST_F(Sets, WorkWithAnEncoder) {
  TinyEncoder().write(folder / "tiny");
  Random random(1);
  // The test rows have the meanings of the training rows, and none of their words.
  for (const auto& [name, first, count] : {std::tuple("train", 0, 4), {"test", 4, 2}}) {
    std::string rows;
    for (int row = 0; row < 300; ++row) {
      const size_t one = random.below(5);
      const size_t other = 5 + random.below(5);
      rows += fmt::format("__label__c{} __label__c{} {} {}\n", one, other,
                          TinyEncoder::word(one, first + random.below(count)),
                          TinyEncoder::word(other, first + random.below(count)));
    }
    folder.write(name, rows);
  }
  for (const std::string method : {"knn", "ova", "dyad"}) {
    train("--encoder tiny --gram-words 0 --method " + method);
    EXPECT_GT(tested()["recall_at_3"], 0.8) << method;
  }
  folder.output_of("dyad update model test --remove c0 -o model");
  EXPECT_GT(tested()["set_micro_f1"], 0.9);
}

TEST(SetsInTheLibrary, AreTrainedAndAnswered) {
  const auto model = TextClassifier::train_on_sets({"green tea", "dark coffee"}, {{"tea", "green", "tea"}, {"coffee"}});
  const std::vector<Answer> answers = model.predict({"green tea", "dark coffee", "?"}, {.labels = true});
  EXPECT_EQ(answers[0].labels.size(), 2U);
  EXPECT_EQ(answers[1].labels.at(0).label, "coffee");
  EXPECT_TRUE(answers[2].labels.empty());
  EXPECT_ERROR(TextClassifier::train_on_sets({"green tea"}, {{}}), "no row has a label");
}

}  // namespace
}  // namespace dyad::testing
