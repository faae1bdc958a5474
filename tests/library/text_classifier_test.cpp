#include <gtest/gtest.h>

#include <cmath>
#include <thread>

#include "dyad/dyad.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

using Strings = TextClassifier::Strings;

Strings column_of(const std::string& rows, size_t column) {
  Strings cells;
  for (const auto& row : parse_tsv(rows)) cells.push_back(row.at(column));
  return cells;
}

TextClassifier drinks(const TrainOptions& options = {}) {
  return TextClassifier::train({"green leaf", "dark roast bean", "sweet bean"}, {"tea", "coffee", "cocoa"}, options);
}

TEST(TextClassifier, WritesTheProgramsModelAndGivesItsAnswers) {
  const Folder folder;
  const std::string train = topic_rows(40, 40, 1, 0.7);
  const std::string test = topic_rows(40, 3, 2, 0.7) + "c0\tzzqq\n";
  folder.write("train", train);
  folder.write("test", test);
  folder.output_of("dyad train train -o theirs --seed 3 --set candidates=10 --word-pairs 2");
  const TrainOptions options{.settings = {{"candidates", "10"}, {"word_pairs", "2"}}, .seed = 3, .threads = 1};
  TextClassifier::train(column_of(train, 1), column_of(train, 0), options).save(folder / "ours");
  EXPECT_TRUE(folder.read("ours") == folder.read("theirs"));

  Strings labels;
  std::map<Status, size_t> statuses;
  for (const Answer& answer : TextClassifier::load(folder / "theirs").predict(column_of(test, 1), {.precision = 0.8})) {
    labels.push_back(answer.label);
    ++statuses[answer.status];
  }
  EXPECT_EQ(labels, column_of(folder.output_of("dyad predict ours test --precision 0.8"), 0));
  EXPECT_EQ(statuses.size(), 3U);
}

TEST(TextClassifier, KeepsTheGuessesOfADoubtfulRow) {
  const std::vector<Answer> answers =
      drinks().predict({"green leaf", "bean", "zzqq"}, {.top_k = 5, .min_probability = 0.9});
  EXPECT_EQ(answers[0].label, "tea");
  EXPECT_EQ(name_of(answers[1].status), "doubtful");
  EXPECT_EQ(answers[1].label, "");
  ASSERT_EQ(answers[1].guesses.size(), 3U);
  EXPECT_EQ(answers[1].guesses[0].label, "cocoa");
  EXPECT_EQ(answers[1].guesses[0].score, answers[1].score);
  EXPECT_EQ(name_of(answers[2].status), "no_known_term");
  EXPECT_TRUE(answers[2].guesses.empty());
  EXPECT_TRUE(drinks().predict({}).empty());
}

TEST(TextClassifier, AnUpdateChangesNoCopyAndAFailedOneNothing) {
  TextClassifier model = drinks();
  const TextClassifier before = model;
  model.update({"pale malt"}, {"ale"}, {"cocoa"});
  EXPECT_ERROR(model.update({"hops"}, {"beer"}, {"coco"}), "unknown class");
  EXPECT_ERROR(model.update({"hops"}, {}), "0 labels for 1 row");
  EXPECT_EQ(model.predict({"malt"})[0].label, "ale");
  model.update({}, {}, {"tea"});
  EXPECT_EQ(model.labels(), (Strings{"ale", "coffee"}));
  EXPECT_EQ(before.labels(), (Strings{"cocoa", "coffee", "tea"}));
}

TEST(TextClassifier, KeepsItsTaxonomyThroughFilesAndUpdates) {
  const Folder folder;
  Taxonomy taxonomy = Taxonomy::read(folder.write(
      "codes.csv",
      "code,name,description,parent,synonyms\nale,Pale ale,Top-fermented,all,\nall,Drinks\ntea,Thé,,all,chai|cha"));
  EXPECT_EQ(taxonomy.classes[2], (ClassInfo{"tea", "Thé", "", "all", {"chai", "cha"}}));
  TextClassifier::train({}, {}, {.taxonomy = taxonomy}).save(folder / "model");
  TextClassifier model = TextClassifier::load(folder / "model");
  EXPECT_EQ(model.labels(), (Strings{"ale", "tea"}));
  EXPECT_ERROR(model.update({"malt"}, {"ael"}), "row 0: the taxonomy lacks the code 'ael'; the nearest is");
  taxonomy.classes.push_back({"tonic", "Tonic water", "", "all"});
  model.update({"malt"}, {"ale"}, {}, taxonomy);
  EXPECT_EQ(model.classes(), taxonomy.classes);
  const std::vector<Answer> answers = model.predict({"malt", "chai", "water"});
  EXPECT_EQ((Strings{answers[0].name, answers[1].name, answers[2].name}), (Strings{"Pale ale", "Thé", "Tonic water"}));
  EXPECT_HAS(folder.output_of("echo chai | dyad predict model --json"), "\"name\":\"Thé\"");
}

TEST(TextClassifier, NamesWhatIsWrong) {
  EXPECT_ERROR(TextClassifier::train({"a", "caf\xe9"}, {"x", "y"}), "the text of row 1 is not UTF-8");
  EXPECT_ERROR(TextClassifier::train({"a", "b"}, {"x"}), "1 label for 2 rows");
  EXPECT_ERROR(drinks({.method = "dyda"}), "did you mean 'dyad'");
  EXPECT_ERROR(drinks({.settings = {{"stemm", "english"}}}), "did you mean 'stem'");
  EXPECT_ERROR(drinks({.taxonomy = {{{"tea", "Th\xe9"}}}}), "not UTF-8");
  EXPECT_ERROR(drinks().predict({"a"}, {.top_k = 0}), "at least 1");
  EXPECT_ERROR(drinks().predict({"a"}, {.precision = 95}), "from 0 to 1");
  EXPECT_ERROR(drinks().predict({"a"}, {.min_probability = NAN}), "from 0 to 1");
  EXPECT_ERROR(drinks({.method = "ova"}).predict({"a"}, {.min_probability = 0.5}), "no probabilities");
  EXPECT_THROW(TextClassifier::load(Folder() / "absent"), SystemError);
}

TEST(TextClassifier, AnswersFromManyThreadsAtOnce) {
  const std::string rows = topic_rows(30, 10, 1);
  const TextClassifier model = TextClassifier::train(column_of(rows, 1), column_of(rows, 0));
  std::array<Strings, 4> found;
  {
    std::vector<std::jthread> threads;
    threads.reserve(found.size());
    for (Strings& labels : found) {
      threads.emplace_back([&model, &labels, texts = column_of(rows, 1)] {
        for (const Answer& answer : model.predict(texts)) labels.push_back(answer.label);
      });
    }
  }
  for (const Strings& labels : found) EXPECT_EQ(labels, column_of(rows, 0));
}

}  // namespace
}  // namespace dyad::testing
