#include <fmt/core.h>

#include "core/base/strings.h"
#include "experiments/ranking_json.h"
#include "tests/support/harness.h"
#include "tests/support/tagged_rows.h"

namespace dyad::testing {
namespace {

const std::string as_sets = "reader = { multi_label = 'set' }\n";

class LabelSetMeasures : public Harness {
 protected:
  void SetUp() override {
    folder.write("train.tsv", tagged_rows(200, 1));
    folder.write("test.tsv", tagged_rows(80, 2) + "__label__c1 __label__new word1\n__label__c2 unknown\n");
  }

  Json tested(const std::string& model) const {
    return Json::parse(folder.output_of("dyad test --json " + model + " test.tsv"));
  }

  std::string header(const std::string& flags = "") const {
    return folder.output_of("dyad report out " + flags + " | grep -m1 '^|'");
  }
};

using DISABLED_SlowLabelSetMeasures = LabelSetMeasures;

TEST_F(LabelSetMeasures, TestLeadsWithThemAndSaysWhatTheRestIs) {
  folder.write("train.tsv", "__label__a tea\n__label__b coffee\n__label__c milk\n");
  folder.write("test.tsv", "__label__a __label__b tea\n__label__a __label__b __label__c milk\n__label__c coffee\n");
  folder.output_of("dyad train train.tsv --method centroid -o model");
  const Json figures = tested("model");
  EXPECT_EQ(figures["set_rows"], 3);
  EXPECT_EQ(figures["rows"], 6);
  EXPECT_DOUBLE_EQ(figures["precision_at_1"], 2.0 / 3);
  EXPECT_DOUBLE_EQ(figures["recall_at_1"], (1.0 / 2 + 1.0 / 3) / 3);
  EXPECT_DOUBLE_EQ(figures["accuracy"], 2.0 / 6);
  const std::string printed = folder.output_of("dyad test model test.tsv | tr -s ' '");
  EXPECT_TRUE(printed.starts_with("set_rows 3\nlabels_a_row 2.00\nprecision_at_1 66.67%\n")) << printed;
  EXPECT_HAS(printed, "right for one at most\nrows 6\naccuracy 33.33%\n");
  EXPECT_LACKS(folder.output_of("dyad test model train.tsv"), "precision_at");
}

TEST_F(LabelSetMeasures, ARecordAgreesWithTest) {
  write_suite("", built_in("centroid") + built_in("dyad"));
  ASSERT_EQ(run().status, 0);
  for (const std::string method : {"centroid", "dyad"}) {
    folder.output_of("dyad train train.tsv -o model --method " + method);
    const Json figures = tested("model");
    for (const char* name : ranking_measure_names) EXPECT_EQ(record(method)[name], figures[name]) << method << name;
    EXPECT_EQ(record(method)["set_rows"], 82);
  }
}

TEST_F(LabelSetMeasures, SetsThatAreSpreadOverRowsGiveTheSame) {
  folder.output_of("for part in train test; do awk -F about '!seen[$2]++' $part.tsv >rows; mv rows $part.tsv; done");
  folder.output_of("dyad train train.tsv -o model --method knn --multi-label set");
  const Json whole = tested("model");
  folder.output_of(
      "for part in train test; do awk '{ text = $0; gsub(/__label__[^ ]+ /, \"\", text); "
      "for (i = 1; $i ~ /^__label__/; ++i) print $i, text }' $part.tsv | sort >rows; mv rows $part.tsv; done");
  write_suite("", as_sets + built_in("knn"));
  ASSERT_EQ(run().status, 0);
  const Json spread = tested("model");
  EXPECT_GT(whole["labels_a_row"], 2);
  for (const char* name : {"set_rows", "precision_at_3", "set_micro_f1"}) {
    EXPECT_EQ(spread[name], whole[name]) << name;
    EXPECT_EQ(record("knn")[name], whole[name]) << name;
  }
}

TEST_F(LabelSetMeasures, ARecordOfSetsAgreesWithTest) {
  write_suite("", as_sets + built_in("dyad") + built_in("ova") + built_in("knn") + built_in("centroid"));
  const Output output = run();
  EXPECT_HAS(output.out, "'centroid' takes no sets");
  for (const std::string method : {"dyad", "ova", "knn", "centroid"}) {
    folder.output_of("dyad train train.tsv -o model --multi-label set --method " + method);
    const Json figures = tested("model");
    for (const char* name : {"precision_at_3", "psp_at_5", "set_micro_f1", "set_macro_f1", "accuracy", "rows"})
      EXPECT_EQ(record(method)[name], figures[name]) << method << name;
    EXPECT_EQ(record(method)["resamples"]["set_macro_f1"].get<std::string>().size(), 4000U);
  }
  EXPECT_EQ(folder.run("dyad verify out").status, 0);
}

TEST_F(LabelSetMeasures, AProgramGetsSetsInItsOwnFormIfItAsks) {
  folder.write("train.tsv", "__label__b __label__a tea\n__label__c __label__a milk\n");
  folder.write("test.tsv", "__label__a __label__b tea\n__label__c milk\n");
  const auto copying = [&](const std::string& name, const std::string& input, const std::string& answer) {
    return built_in(name) +
           fmt::format("version = '1'\ninput = '{}'\ntrain = ['cp', '{{train}}', '{}']\n", input, folder / name) +
           fmt::format("predict = ['misbehave', 'answer', '{{test}}', '{{predictions}}', '{}']\n", answer);
  };
  write_suite("", as_sets + copying("texts", "text", "a\t__end__\tb") + "sets = true\n" +
                      copying("counts", "counts", "0 1 2") + "sets = true\n" + copying("copies", "text", "c"));
  ASSERT_EQ(run().status, 0);
  EXPECT_EQ(folder.read("texts"), "b\ta\ttea\nc\ta\tmilk\n");
  EXPECT_EQ(folder.output_of("cut -d' ' -f1 counts"), "1,0\n2,0\n");
  EXPECT_EQ(folder.read("copies"), "b\ttea\na\ttea\nc\tmilk\na\tmilk\n");
  // Its own sets are {a} twice; the other's are as large as in training, {a, b} twice.
  EXPECT_DOUBLE_EQ(record("texts")["set_micro_f1"], 2.0 * 1 / (3 + 2));
  EXPECT_DOUBLE_EQ(record("texts")["recall_at_3"], 0.5);
  EXPECT_DOUBLE_EQ(record("counts")["set_micro_f1"], 2.0 * 2 / (3 + 4));
  EXPECT_DOUBLE_EQ(record("counts")["set_macro_f1"], (2.0 / 3 + 2.0 / 3 + 0) / 3);
}

TEST_F(LabelSetMeasures, AnUpdateKeepsCountOfTheRows) {
  const Classifier single = train_on("__label__a tea\n__label__b coffee\n", "dyad");
  EXPECT_FALSE(single.set_rows);
  const Classifier several = update_with(single, "__label__a __label__b __label__c milk\n");
  EXPECT_EQ(several.training_rows(), 3U);
  const Classifier more = update_with(several, "__label__c cream\n");
  EXPECT_EQ(saved_and_loaded(more, {more.method, 1}).training_rows(), 4U);
}

TEST_F(LabelSetMeasures, TheyAreTheTablesDefault) {
  write_suite("", built_in("centroid") + always("constant", "c29"));
  const Output output = run();
  EXPECT_HAS(header(), "P@1 %");
  EXPECT_LACKS(output.out, "Accuracy");
  EXPECT_HAS(output.out, fmt::format("**{:.1f}**", 100 * record("centroid").value("psp_at_5", 0.0)));
  EXPECT_LACKS(folder.output_of("grep constant out/table.md"), "**");
  EXPECT_HAS(folder.read("out/table.csv"), ",chosen,reason,precision_at_1,precision_at_1_deviation,");
  const std::string pictures = join(folder.files("out/figures"), " ");
  EXPECT_HAS(pictures, "toy-precision_at_5.");
  EXPECT_LACKS(pictures, "accuracy");
  EXPECT_HAS(folder.output_of("dyad report out --columns accuracy"), "toy has several labels a row");
}

TEST_F(LabelSetMeasures, BesideSingleLabelsBothKindsAreShown) {
  folder.write("plain.tsv", topic_rows(20, 5, 1));
  write_suite("", "[[dataset]]\nname = 'plain'\ntrain = 'plain.tsv'\ntest = 'plain.tsv'\n" + built_in("centroid"));
  const Output output = run();
  EXPECT_HAS(header(), "Accuracy %");
  EXPECT_HAS(header(), "P@3 %");
  EXPECT_HAS(output.out, "toy has several labels a row");
  EXPECT_LACKS(output.out, "plain has several");
  EXPECT_HAS(folder.read("out/overview.md"), "P@1 %");
  EXPECT_HAS(folder.read("out/overview.md"), "**100.0**");
}

TEST_F(LabelSetMeasures, AGridIsChosenOnThem) {
  const std::string method = always("fixed", "{answers}") + R"(grid = { answers = ["c0", "c9\tc0\tc1"] })";
  write_suite("heldout_share = 0.5", method);
  ASSERT_EQ(run().status, 0);
  EXPECT_EQ(record("fixed")["selection"]["measure"], "precision_at_1");
  EXPECT_EQ(record("fixed")["options"]["answers"], "c0");
  write_suite("heldout_share = 0.5\nselect_on = 'precision_at_3'", method);
  ASSERT_EQ(run().status, 0);
  EXPECT_EQ(record("fixed")["options"]["answers"], "c9\tc0\tc1");
}

TEST_F(LabelSetMeasures, VerifyAndCompareWatchThem) {
  write_suite("", built_in("centroid"));
  ASSERT_EQ(run().status, 0);
  Json changed = record("centroid");
  changed["precision_at_3"] = 0.0;
  folder.write("worse/records/toy/centroid/seed-1.json", json_text(changed));
  EXPECT_HAS(folder.run("dyad verify worse --suite suite.toml").out, "precision_at_3 was 0.0");
  EXPECT_HAS(folder.run("dyad compare out worse | grep precision_at_3").out, "**worse**");
}

TEST_F(DISABLED_SlowLabelSetMeasures, ThePeersLearnFromSets) {
  const std::vector<std::string> peers = {"napkinxc", "omikuji", "pecos", "fasttext"};
  std::string methods;
  for (const std::string& peer : peers) methods += built_in(peer);
  write_suite("", as_sets + methods + "options = { loss = 'ova', epoch = 100, lr = 0.5 }\n");
  ASSERT_EQ(run().status, 0);
  for (const std::string& peer : peers) EXPECT_GT(record(peer).value("set_micro_f1", 0.0), 0.5) << peer;
}

TEST_F(DISABLED_SlowLabelSetMeasures, EqualThoseOfNapkinxc) {
  folder.output_of("dyad train train.tsv -o model && dyad predict model test.tsv --top-k 5 >answers");
  folder.write("judge.py", R"py(
import json, re
from napkinxc import metrics
import numpy as np

def numbers(path):
    lines = open(path).read().replace("__label__new", "c30").splitlines()
    return [list(dict.fromkeys(int(n) for n in re.findall(r"c(\d+)", line))) for line in lines]

train, truths, answers = numbers("train.tsv"), numbers("test.tsv"), numbers("answers")
matrix = np.zeros((len(train), 31))
for row, labels in enumerate(train):
    matrix[row, labels] = 1
found = {"precision": metrics.precision_at_k(truths, answers), "ndcg": metrics.ndcg_at_k(truths, answers),
         "psp": metrics.psprecision_at_k(truths, answers, metrics.Jain_et_al_inverse_propensity(matrix)),
         "recall": metrics.recall_at_k(truths, answers)}
print(json.dumps({f"{name}_at_{k}": float(values[k - 1]) for name, values in found.items() for k in (1, 3, 5)}))
)py");
  const Json expected = Json::parse(folder.output_of(source_file(".venv/peers/bin/python") + " judge.py"));
  const Json figures = tested("model");
  for (const char* name : ranking_measure_names) EXPECT_NEAR(figures.at(name), expected.at(name), 1e-6) << name;
}

}  // namespace
}  // namespace dyad::testing
