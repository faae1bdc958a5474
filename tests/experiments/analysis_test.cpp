#include "tests/support/harness.h"

namespace dyad::testing {
namespace {

using LearningCurves = Harness;
using KeptAnswers = Harness;

TEST_F(LearningCurves, KeepNestedRowsOfTheTrainingFileAndAllTestRows) {
  write_suite("seeds = [1, 2]", "rows_per_class = [2, 5, 50]\ntrain_share = [0.1, 0.25, 1]\n" + built_in("spy") +
                                    "version = '1'\ninput = 'text'\n" +
                                    "train = ['sh', '-c', 'cp $0 kept-$1-$(wc -l <$0)', '{train}', '{seed}']\n" +
                                    "predict = ['misbehave', 'answer', '{test}', '{predictions}', '']\n");
  ASSERT_EQ(run().status, 0);
  EXPECT_EQ(folder.output_of("echo kept-1-*"), "kept-1-100 kept-1-20 kept-1-200 kept-1-40 kept-1-50\n");
  EXPECT_EQ(folder.output_of("cut -f1 kept-1-100 | sort | uniq -c | awk '{ print $1 }' | uniq"), "5\n");
  EXPECT_EQ(folder.read("kept-1-200"), folder.read("train.tsv"));
  EXPECT_NE(folder.read("kept-1-40"), folder.read("kept-2-40"));
  EXPECT_EQ(folder.output_of("grep -cxFf kept-1-100 kept-1-40; grep -cxFf kept-1-50 kept-1-20"), "40\n20\n");
  EXPECT_EQ(folder.output_of("grep -rh '\"rows\"' out/records | sort -u | tr -dc 0-9"), "100");
}

TEST_F(LearningCurves, AreDrawnChosenWithinTheirRowsAndVerified) {
  write_suite("seeds = [1, 2]\nfolds = 2", "rows_per_class = [2, 8]\n" + built_in("centroid") +
                                               "grid = { term_frequency = ['log', 'raw'] }\n" + built_in("knn"));
  EXPECT_EQ(trials_run(), 2U * 2 * (4 + 1 + 1));
  EXPECT_HAS(folder.read("out/table.md"), "toy, 8 a class");
  EXPECT_EQ(folder.output_of("grep -rh train_rows out/selection | tr -dc '0-9\\n' | sort -u"), "20\n80\n");
  EXPECT_HAS(folder.read("out/figures/toy-accuracy-by-rows_per_class.dyad.svg"), "knn");
  EXPECT_HAS(folder.read("out/report.html"), "Learning curves");
  EXPECT_HAS(folder.read("out/overview.md"), "so there is no test");
  EXPECT_EQ(folder.output_of("dyad verify out"), "8 the same, 0 different, 0 not checked\n");
}

TEST_F(LearningCurves, OneRowAClassLeavesNothingToChooseOn) {
  for (const std::string top : {"", "folds = 3"}) {
    write_suite(top, "rows_per_class = [1]\n" + built_in("ds") + "grid = { C = [1, 2] }");
    EXPECT_HAS(run().out, "give a 'heldout' file");
    write_suite("resplit = true\n" + top,
                "heldout = 'train.tsv'\nrows_per_class = [1]\n" + built_in("ds") + "grid = { C = [1, 2] }");
    EXPECT_HAS(run().out, "drop 'resplit'");
  }
}

TEST_F(LearningCurves, APublishedFigureStandsBesideAllTheRowsOrIsRefused) {
  const std::string figures = "{ toy = { accuracy = '1.5' } }\n";
  for (const std::string& published :
       {"published = " + figures, "[[published]]\nname = 'big'\nsource = 'a paper'\nfigures = " + figures}) {
    write_suite("", "train_share = [0.5]\n" + built_in("centroid") + published);
    const Output refused = run();
    EXPECT_NE(refused.status, 0);
    EXPECT_HAS(refused.err, "add 1 to its 'train_share'");
    write_suite("", "train_share = [0.5, 1]\n" + built_in("centroid") + published);
    ASSERT_EQ(run().status, 0);
    EXPECT_EQ(folder.output_of("grep -F '(1.5)' out/published.md | grep -o '[0-9]*% of'"), "100% of\n");
  }
}

TEST_F(KeptAnswers, HoldEachRowsTruthAnswersAndTextAsText) {
  folder.write("train.tsv", "a,1\tgreen leaf\nb\tdark roast\n");
  folder.write("test.tsv", "a,1\t=green \"leaf\"\nnew\tdark\nb\tunknown\n");
  write_suite("keep_answers = true",
              built_in("centroid") + program("numbered", "'a'", "'answer', '{test}', '{predictions}', '1'", "counts"));
  run();
  EXPECT_EQ(folder.read("out/answers/toy/centroid/seed-1.csv"),
            "row,truth,is_right,answer_1,answer_2,answer_3,answer_4,answer_5,text\n"
            "1,\"a,1\",1,\"a,1\",b,,,,\"'=green \"\"leaf\"\"\"\n2,new,0,b,\"a,1\",,,,dark\n3,b,0,,,,,,unknown\n");
  EXPECT_HAS(folder.read("out/answers/toy/numbered/seed-1.csv"), "\n3,b,1,b,,,,,unknown\n");
}

TEST_F(KeptAnswers, ComeOnRequestAndNeverOutliveTheirResult) {
  write_suite("", built_in("ds") + "grid = { rivals = [2, 3] }\n" + built_in("centroid"));
  run();
  EXPECT_TRUE(folder.files("out/answers").empty());
  EXPECT_EQ(trials_run("--keep-answers --only ds --jobs 2"), 3U);
  EXPECT_EQ(folder.files("out/answers").size(), 4U);
  EXPECT_EQ(folder.files("out/records").size(), 2U);
  EXPECT_EQ(trials_run("--keep-answers"), 1U);
  EXPECT_EQ(trials_run("--keep-answers"), 0U);
  write_suite("", built_in("centroid") + "options = { term_frequency = 'raw' }");
  run();
  EXPECT_TRUE(folder.files("out/answers/toy").empty());
}

}  // namespace
}  // namespace dyad::testing
