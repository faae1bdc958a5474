#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/base/strings.h"
#include "core/data/npy.h"
#include "tests/support/harness.h"
#include "tests/support/tiny_encoder.h"

namespace dyad::testing {
namespace {

/// The test rows have the meanings of the training rows, and none of their words.
class WithEncoder : public Harness {
 protected:
  void SetUp() override {
    TinyEncoder().write(folder / "tiny");
    folder.write("train.tsv", TinyEncoder::rows(12, 0, 3, 1));
    folder.write("test.tsv", TinyEncoder::rows(8, 4, 5, 2));
  }

  double accuracy(const std::string& arguments) const {
    return Json::parse(folder.output_of("dyad test --json " + arguments))["accuracy"];
  }

  void embed() const {
    folder.output_of("for part in train test; do dyad embed $part.tsv --encoder tiny -o $part.npy; done");
  }

  static std::string word(size_t meaning, size_t synonym) { return TinyEncoder::word(meaning, synonym); }
};

TEST_F(WithEncoder, EveryMethodThatTakesVectorsAnswersRowsWithNoKnownTerm) {
  folder.output_of("dyad train train.tsv -o plain");
  EXPECT_LT(accuracy("plain test.tsv"), 0.15);
  embed();
  for (const std::string method : {"dyad", "knn", "centroid", "ova", "crammer-singer", "lp-svm"}) {
    const std::string train = "dyad train train.tsv --method " + method;
    folder.output_of(
        fmt::format("{0} --encoder tiny -o one --threads 1 && {0} --encoder tiny -o three --threads 3", train));
    EXPECT_EQ(folder.read("one"), folder.read("three")) << method;
    EXPECT_GT(accuracy("one test.tsv"), 0.9) << method;
    folder.output_of(train + " --vectors train.npy -o given");
    EXPECT_GT(accuracy("given test.tsv --vectors test.npy"), 0.9) << method;
  }
  EXPECT_HAS(folder.run("dyad train train.tsv -o m --method ds --encoder tiny").err, "'ds' takes no encoder");
  EXPECT_HAS(folder.run("dyad train train.tsv -o m --method ds --vectors train.npy").err,
             "'ds' takes no encoder and no vectors");
}

TEST_F(WithEncoder, VectorsThatKnowNothingDoNoHarm) {
  folder.write("train.tsv", topic_rows(100, 10, 1, 0.6));
  folder.write("test.tsv", topic_rows(100, 10, 2, 0.6));
  Random random(1);
  for (const std::string part : {"train.npy", "test.npy"}) {
    std::vector<float> noise(size_t{1000} * 32);
    for (float& value : noise) value = static_cast<float>(random.uniform() - 0.5);
    AtomicFile file(folder / part);
    write_npy({std::move(noise), 32}, file);
  }
  folder.output_of("dyad train train.tsv -o plain && dyad train train.tsv -o noisy --vectors train.npy");
  EXPECT_GT(accuracy("noisy test.tsv --vectors test.npy"), accuracy("plain test.tsv") - 0.02);
}

TEST_F(WithEncoder, WhereARowOrAClassHasNoVectorTheWordsDecide) {
  folder.write("test.tsv", TinyEncoder::rows(8, 0, 3, 2));
  embed();
  const auto blank = [&](const std::string& name, const std::string& blanked, uint32_t first_kept_class) {
    const DenseRows all = parse_npy(folder.read(name), name);
    std::vector<uint32_t> rows(all.size());
    for (uint32_t row = 0; row < rows.size(); ++row)
      rows[row] = row % TinyEncoder::concepts < first_kept_class ? no_id : row;
    AtomicFile file(folder / blanked);
    write_npy(all.select(rows), file);
  };
  blank("train.npy", "half.npy", 10);
  blank("test.npy", "none.npy", TinyEncoder::concepts);
  folder.output_of(
      "dyad train train.tsv --vectors train.npy -o whole && dyad train train.tsv --vectors half.npy -o half");
  EXPECT_HAS(folder.run("dyad train train.tsv --vectors half.npy -o half").err, "half.npy: 120 rows with only zeros");
  EXPECT_GT(accuracy("whole test.tsv --vectors none.npy"), 0.95);
  EXPECT_GT(accuracy("half test.tsv --vectors test.npy"), 0.95);
  folder.output_of("dyad update half train.tsv --vectors half.npy -o again");
  EXPECT_GT(accuracy("again test.tsv --vectors test.npy"), 0.95);
}

TEST_F(WithEncoder, EmbedGivesAnEmptyTextZerosAndDoubtsLabelsInTheTextsPlace) {
  folder.output_of(R"(printf 'id,text\n1,play\n2,\n' | dyad embed --encoder tiny -o two.npy)");
  const DenseRows two = parse_npy(folder.read("two.npy"), "");
  EXPECT_FALSE(is_zeros(two[0]));
  EXPECT_TRUE(is_zeros(two[1]));
  const std::string said = folder.run(R"(printf 'play\n\nplay\n' | dyad embed --encoder tiny -o two.npy)").err;
  EXPECT_HAS(said, "line 2: a row with nothing to read got a vector of zeros, or none if it is a blank line");
  EXPECT_HAS(said, "2 vectors");
  EXPECT_HAS(folder.run(R"(awk -F'\t' '{print $2 FS $1}' train.tsv | dyad embed --encoder tiny -o a.npy)").err,
             "if those are the labels");
  EXPECT_LACKS(folder.run("dyad embed train.tsv --encoder tiny -o a.npy").err, "warning");
}

TEST_F(WithEncoder, ATableMayHaveNoText) {
  embed();
  folder.output_of(R"(cut -f1 train.tsv > labels && dyad train labels --vectors train.npy -o plain &&
                      { echo id,label; grep -n . labels | tr : ,; } > ids.csv && { echo label; cat labels; } > one.csv &&
                      sed 's/.*/{"label":"&"}/' labels > rows.jsonl)");
  const std::string answers = folder.output_of("dyad predict plain --vectors test.npy");
  for (const std::string file : {"ids.csv", "one.csv", "rows.jsonl"}) {
    folder.output_of("dyad train --text-column none --vectors train.npy -o model " + file);
    EXPECT_EQ(folder.output_of("dyad predict model --vectors test.npy"), answers) << file;
    EXPECT_GT(accuracy("model --vectors train.npy " + file), 0.9) << file;
  }
  EXPECT_HAS(folder.run("dyad train ids.csv --vectors train.npy -o model").err, "--text-column none");
  const std::string predict = "dyad predict plain ids.csv --text-column none --id-column id --vectors train.npy";
  EXPECT_HAS(folder.output_of("dyad predict model ids.csv --id-column id --vectors train.npy"), "\n2\tc1\t");
  EXPECT_GT(accuracy("model labels --format lines --vectors train.npy"), 0.9);
  EXPECT_HAS(folder.output_of(predict), "\n2\tc1\t");
  EXPECT_HAS(folder.output_of(predict + " --annotate coded.csv && cat coded.csv"), "2,c1,c1,");
}

TEST_F(WithEncoder, AMissingOrDifferentEncoderIsAClearError) {
  folder.output_of(
      "dyad train train.tsv -o model --encoder tiny && dyad predict model test.tsv > before && mv tiny moved");
  const Output missing = folder.run("dyad predict model test.tsv");
  EXPECT_EQ(missing.status, 1);
  EXPECT_EQ(missing.out, "");
  EXPECT_HAS(missing.err, "the model needs the encoder " + folder / "tiny");
  EXPECT_EQ(folder.output_of("dyad predict model test.tsv --encoder moved"), folder.read("before"));
  TinyEncoder(2).write(folder / "tiny");
  EXPECT_HAS(folder.run("dyad predict model test.tsv").err, "is not the one that is needed");
  EXPECT_HAS(folder.run("dyad update model test.tsv -o newer --encoder tiny").err, "its checksum is");
  EXPECT_HAS(folder.run("dyad train train.tsv -o plain && dyad test plain test.tsv --encoder tiny").err,
             "trained without an encoder");
}

TEST_F(WithEncoder, AnEmptyRowStaysUnansweredAndExplainShowsTheNearestInMeaning) {
  folder.output_of("dyad train train.tsv -o model --encoder tiny --gram-words 0");
  folder.write("rows", "\n" + word(7, 5) + "\n");
  const auto answers = parse_tsv(folder.output_of("dyad predict model rows"));
  EXPECT_EQ(answers.at(0).at(0), "");
  EXPECT_EQ(answers.at(1).at(0), "c7");
  const Json explained = Json::parse(folder.output_of("tail -1 rows | dyad explain model --json"));
  EXPECT_EQ(explained["nearest_rows"].size(), 0U);
  ASSERT_EQ(explained["nearest_in_meaning"].size(), 3U);
  EXPECT_EQ(explained["nearest_in_meaning"][0]["label"], "c7");
  EXPECT_HAS(folder.read("train.tsv"), "c7\t" + explained["nearest_in_meaning"][0]["text"].get<std::string>());
  EXPECT_HAS(folder.output_of("dyad features model rows --class c7 --names"), "meaning_cosine");
}

TEST_F(WithEncoder, UpdatesAddRemoveAndCorrectClasses) {
  folder.output_of(R"(grep -v '^c[12]\s' train.tsv | dyad train - -o old --encoder tiny &&
                      grep '^c[12]\s' train.tsv | dyad update old - --remove c3 -o new)");
  const auto text = [](size_t meaning) { return join({word(meaning, 4), word(meaning, 5), word(meaning, 4)}, " "); };
  folder.write("rows", join({text(1), text(2), text(4), text(3)}, "\n"));
  const auto answers = parse_tsv(folder.output_of("dyad predict new rows"));
  EXPECT_EQ(join({answers.at(0)[0], answers.at(1)[0], answers.at(2)[0]}, " "), "c1 c2 c4");
  EXPECT_NE(answers.at(3)[0], "c3");
  folder.output_of(R"(grep '^c4\s' train.tsv | sed s/^c4/moved/ | dyad update new - -o corrected)");
  EXPECT_EQ(parse_tsv(folder.output_of("dyad predict corrected rows")).at(2)[0], "moved");
}

TEST_F(WithEncoder, ATaxonomysNamesAndWordyLabelsAreUnderstood) {
  std::string table = "code,name\n";
  std::string named = folder.read("train.tsv");
  for (size_t meaning = 0; meaning < TinyEncoder::concepts; ++meaning) {
    table += fmt::format("c{},{}\n", meaning, word(meaning, 0));
    named = replace_all(named, fmt::format("c{}\t", meaning), word(meaning, 4) + "\t");
  }
  folder.write("codes.csv", table);
  folder.output_of(
      R"(dyad train --taxonomy codes.csv --encoder tiny -o alone && dyad update alone train.tsv -o updated &&
                      dyad train train.tsv --taxonomy codes.csv --encoder tiny -o coded)");
  EXPECT_GT(accuracy("alone test.tsv"), 0.7);
  EXPECT_GT(accuracy("coded test.tsv"), 0.9);
  EXPECT_EQ(folder.output_of("dyad predict updated test.tsv"), folder.output_of("dyad predict coded test.tsv"));
  embed();
  EXPECT_HAS(folder.run("dyad train train.tsv --taxonomy codes.csv --vectors train.npy -o m").err,
             "it takes an encoder");

  folder.write("named.tsv", named);
  const auto features = parse_tsv(folder.output_of(fmt::format(
      "dyad train named.tsv --encoder tiny -o m && echo {0} | dyad features m --names --class {0}", word(3, 4))));
  EXPECT_NEAR(std::stod(features.at(1).at(std::ranges::find(features[0], "label_cosine") - features[0].begin())), 1,
              1e-3);
}

TEST_F(WithEncoder, CalibrationAndAnAuditWork) {
  folder.write("checked.tsv", TinyEncoder::rows(30, 1, 5, 3));
  folder.output_of("dyad train train.tsv -o model --encoder tiny && dyad calibrate model checked.tsv -o calibrated");
  const std::string answers =
      folder.output_of("dyad predict calibrated test.tsv --precision 0.9 | cut -f1 | grep -c c");
  EXPECT_GT(std::stoi(answers), 100);
  folder.write("slip.tsv", folder.read("train.tsv") + "c0\t" + word(9, 5) + "\n");
  EXPECT_HAS(folder.output_of("dyad audit slip.tsv --encoder tiny --top 1"), "241,c0,c9");
}

TEST_F(WithEncoder, VectorsServeAloneAndTellEqualTextsApart) {
  embed();
  folder.output_of(
      "cut -f1 train.tsv > labels && cut -f1 test.tsv > truths && dyad train labels --vectors train.npy -o alone");
  const double alone = accuracy("alone truths --vectors test.npy");
  EXPECT_GT(alone, 0.9);
  EXPECT_EQ(folder.output_of("dyad predict alone --vectors train.npy | cut -f1"), folder.read("labels"));
  const std::string explained = folder.output_of("dyad explain alone --vectors test.npy");
  EXPECT_TRUE(explained.starts_with("line 1:\n")) << explained;
  EXPECT_HAS(explained, "nearest training rows, by meaning");
  EXPECT_LACKS(explained, "no word");
  folder.output_of("dyad update alone truths --vectors test.npy -o more");
  EXPECT_EQ(accuracy("more truths --vectors test.npy"), 1);
  folder.output_of(R"(sed -i 's/$/\tthe same text/' labels truths && dyad train labels --vectors train.npy -o beside)");
  EXPECT_NEAR(accuracy("beside truths --vectors test.npy"), alone, 0.05);
}

TEST_F(WithEncoder, EachRowGetsItsOwnVectorWhateverLiesBetween) {
  embed();
  folder.output_of("dyad train train.tsv --vectors train.npy -o clean");
  folder.output_of(R"({ printf 'label\ttext\n\tno label\n'; sed G train.tsv; } > untidy.tsv &&
                      dyad embed untidy.tsv --encoder tiny -o untidy.npy && dyad train untidy.tsv --vectors untidy.npy -o untidy)");
  const std::string answers = folder.output_of("dyad predict clean test.tsv --vectors test.npy");
  EXPECT_EQ(folder.output_of("dyad predict untidy test.tsv --vectors test.npy"), answers);
  EXPECT_EQ(folder.output_of("sed G test.tsv | dyad predict clean --vectors test.npy | sed -n 'p;n'"), answers);
}

TEST_F(WithEncoder, VectorsThatDoNotFitAreRefused) {
  embed();
  folder.output_of(
      "dyad train train.tsv --vectors train.npy -o given && dyad train train.tsv --encoder tiny -o own && dyad train "
      "train.tsv -o plain");
  AtomicFile file(folder / "narrow.npy");
  write_npy({std::vector<float>(160, 1), 1}, file);
  for (const auto& [command, message] :
       Settings{{"train train.tsv --vectors test.npy -o m", "train.tsv: line 161: there is no vector for this row"},
                {"train test.tsv --vectors train.npy -o m", "has 160 rows, but train.npy has 240 vectors"},
                {"train train.tsv --vectors train.npy --encoder tiny -o m", "not both"},
                {"train train.tsv --vectors train.npy -o train.npy", "would replace"},
                {"train train.tsv --vectors train.tsv -o m", "train.tsv: this is no .npy file"},
                {"predict given test.tsv --vectors train.npy", "has 160 rows, but"},
                {"predict given test.tsv", "needs one for each row"},
                {"update given test.tsv -o m", "needs one for each row"},
                {"predict given test.tsv --vectors narrow.npy", "vectors of 24 values, and these have 1"},
                {"predict own test.tsv --vectors test.npy", "makes its own vectors"},
                {"predict plain test.tsv --vectors test.npy", "trained without vectors"}}) {
    const Output refused = folder.run("dyad " + command);
    EXPECT_EQ(refused.status, 1) << command;
    EXPECT_HAS(refused.err, message);
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "m"));
}

TEST_F(WithEncoder, ASuiteCachesVectorsAndStillCountsTheirTime) {
  write_suite("columns = ['accuracy', 'encode_seconds']",
              "reader = { encoder = 'tiny' }\n" + built_in("centroid") + built_in("knn") + built_in("ds"));
  const Output first = run();
  ASSERT_EQ(first.status, 0) << first.err;
  EXPECT_HAS(first.out, "Encoding s");
  EXPECT_GT(record("knn")["accuracy"], 0.9);
  EXPECT_EQ(record("knn")["reader"]["encoder"], "tiny");
  EXPECT_EQ(record("ds")["reason"], "the method takes no encoder");
  // One for the training rows and one for the test rows, which both methods read.
  const std::vector<std::string> cached = folder.files("cache/vectors");
  ASSERT_EQ(cached.size(), 2U);
  EXPECT_GT(record("knn")["encode_seconds"], 0);
  EXPECT_NEAR(record("knn")["encode_seconds"], record("centroid")["encode_seconds"], 1e-9);
  EXPECT_GE(record("knn")["total_seconds"], record("knn")["encode_seconds"]);
  folder.write("cache/vectors/" + cached[0], "damaged");
  EXPECT_EQ(folder.run("dyad verify out").status, 0);
  EXPECT_EQ(trials_run(), 0U);

  TinyEncoder(2).write(folder / "tiny");
  EXPECT_GE(trials_run(), 2U) << "another encoder in the same place";
  std::filesystem::remove(folder / "tiny/config.json");
  run();
  EXPECT_EQ(record("knn")["status"], "not_installed");
  EXPECT_EQ(record("knn")["reason"], "the encoder tiny is absent, or cannot be run");
}

TEST_F(WithEncoder, ARecordHoldsNoFullPathAndCanStillBeVerified) {
  TinyEncoder().write(folder / "far/away");
  write_suite("", fmt::format("reader = {{ encoder = '{}/' }}\n", folder / "far/away") + built_in("centroid"));
  ASSERT_EQ(run().status, 0);
  EXPECT_EQ(record("centroid")["reader"]["encoder"], "away");
  const Output verified = folder.run("HF_HUB_OFFLINE=1 dyad verify out");
  EXPECT_EQ(verified.status, 0) << verified.out << verified.err;
}

TEST_F(WithEncoder, VerifyTellsTwoFoldersOfOneNameByTheirChecksums) {
  TinyEncoder(1).write(folder / "one/same");
  TinyEncoder(2).write(folder / "other/same");
  const auto with = [&](const char* method, const char* encoder) {
    return built_in(method) + fmt::format("reader = {{ encoder = '{}' }}\n", folder / encoder);
  };
  write_suite("", with("centroid", "one/same") + with("knn", "other/same"));
  ASSERT_EQ(run().status, 0);
  const Output verified = folder.run("HF_HUB_OFFLINE=1 dyad verify out");
  EXPECT_EQ(verified.status, 0) << verified.out << verified.err;
  std::filesystem::remove_all(folder / "one");
  EXPECT_HAS(folder.run("HF_HUB_OFFLINE=1 dyad verify out").out, "give its new folder in the suite");
}

TEST_F(WithEncoder, AnSvmsWeightingHoldsForItsTerms) {
  const std::string train = "dyad train train.tsv --method ova --encoder tiny -o model ";
  EXPECT_HAS(folder.output_of(train + "&& dyad info model"), "tfidf");
  EXPECT_LACKS(folder.output_of(train + "--set weighting=none && dyad info model"), "tfidf");
}

TEST_F(WithEncoder, EmbedGivesAModelsOwnVectors) {
  const auto answers = [&](const std::string& flags) {
    std::string given =
        folder.output_of(fmt::format("dyad embed train.tsv {0} -o train.npy && dyad embed test.tsv {0} -o test.npy && "
                                     "dyad train train.tsv --method knn --vectors train.npy -o given && dyad predict "
                                     "given test.tsv --vectors test.npy",
                                     flags));
    EXPECT_EQ(given, folder.output_of(fmt::format(
                         "dyad train train.tsv --method knn {} -o own && dyad predict own test.tsv", flags)));
    return given;
  };
  EXPECT_NE(answers("--encoder tiny"), answers("--encoder tiny --encoder-inner-share 0.4"));
}

TEST_F(WithEncoder, RemovingAClassNeedsNoEncoder) {
  folder.output_of("sed s/^c/topic_/ train.tsv | dyad train - --encoder tiny -o model && rm -r tiny");
  const Output removed = folder.run("dyad update model --remove topic_3 -o fewer");
  EXPECT_EQ(removed.status, 0) << removed.err;
}

}  // namespace
}  // namespace dyad::testing
