#include "core/base/strings.h"
#include "experiments/suite/suite.h"
#include "tests/support/harness.h"

namespace dyad::testing {
namespace {

class Grids : public Harness {
 protected:
  /// The "Chosen" cell for a grid whose best point has x = 2.
  std::string chosen_from(const std::string& grid) const {
    folder.write("heldout.tsv", "c2\ttext\n");
    write_suite("columns = ['chosen']",
                "heldout = 'heldout.tsv'\n" +
                    program("m", "'say', '{y}'", "'answer', '{test}', '{predictions}', 'c{x}'") + "grid = " + grid);
    return std::string(trim(split(split(run().out, '\n').at(2), '|').at(3)));
  }
};

TEST_F(Grids, AListOfTablesGivesJointPoints) {
  write_suite("", built_in("lp-svm") + "grid = [{ p = 1.5, C = [12, 24] }, { p = 2, C = 1 }]");
  EXPECT_EQ(
      load_suite(folder / "suite.toml").methods[0].grid,
      (std::vector<Settings>{{{"p", "1.5"}, {"C", "12"}}, {{"p", "1.5"}, {"C", "24"}}, {{"p", "2"}, {"C", "1"}}}));
  EXPECT_EQ(trials_run(), 4U);
}

TEST_F(Grids, JointPointsArePlottedAlongTheOptionThatGroupsThem) {
  chosen_from("[{ y = 1, x = [0, 1] }, { y = 2, x = [2, 3] }, { y = 3, x = [4, 5] }]");
  EXPECT_HAS(folder.read("out/report.html"), "toy, m: y");
  EXPECT_LACKS(folder.read("out/report.html"), "toy, m: x");
}

TEST_F(Grids, AChoiceOnAnEdgeIsMarked) {
  EXPECT_EQ(chosen_from("{ x = [1, 2, 3], y = [7] }"), "x=2 y=7");
  EXPECT_LACKS(folder.read("out/table.md"), "edge");
  EXPECT_EQ(chosen_from("{ x = [4, 3, 2], y = ['a', 'b'] }"), "x=2† y=a");
  EXPECT_HAS(folder.read("out/table.md"), "† On the edge");
  EXPECT_HAS(folder.read("out/table.tex"), "x=2$^\\dagger$");
  EXPECT_HAS(folder.read("out/table.csv"), ",x=2 y=a,");
  // There is no class c99, so that point fails.
  EXPECT_EQ(chosen_from("{ x = [1, 2, 99], y = [7] }"), "x=2† y=7");
  EXPECT_EQ(chosen_from("[{ y = 1, x = [0, 1] }, { y = 2, x = [2, 3] }, { y = 3, x = [4, 5] }]"), "x=2† y=2");
  EXPECT_EQ(chosen_from("[{ y = 1, x = [4, 5] }, { y = 2, x = [1, 2, 3] }]"), "x=2 y=2†");
}

TEST_F(Grids, PointsWithNoResultAreNamedUnderTheTable) {
  chosen_from("{ x = [1, 2], y = [7] }");
  EXPECT_LACKS(folder.read("out/table.md"), "understated");
  // There are no such classes, so those points fail.
  chosen_from("{ x = [1, 2, 99], y = [7] }");
  for (const char* file : {"out/table.md", "out/table.tex", "out/report.html"})
    EXPECT_HAS(folder.read(file), "3 points gave no result, so it may be understated: x=99 y=7 (crashed)");
  chosen_from("{ x = [95, 96, 2, 97, 98, 99], y = [7] }");
  EXPECT_HAS(folder.read("out/table.md"),
             "m on toy: 5 of its grid's 6 points gave no result, so it may be understated: "
             "x=95 y=7 (crashed); x=96 y=7 (crashed); x=97 y=7 (crashed); and 2 more\n");
}

TEST_F(Grids, APointThatFailsForEverySeedIsCountedOnce) {
  write_suite("seeds = [1, 2, 3]\nresplit = true",
              program("m", "'say', '{x}'", "'answer', '{test}', '{predictions}', 'c{x}'") + "grid = { x = [2, 99] }");
  EXPECT_HAS(run().out, "1 of its grid's 2 points gave no result, so it may be understated: x=99 (crashed)\n");
}

TEST_F(Grids, TheEndOfAnOptionsOwnRangeIsNoEdge) {
  write_suite("", built_in("lp-svm") + "grid = [{ p = 2, C = 1 }, { p = 1.5, C = 1e-9 }]");
  folder.write("train.tsv", topic_rows(20, 10, 1));
  EXPECT_HAS(run().out, "C=1† p=2 ");
}

TEST_F(Grids, EverySeedsChoiceIsShown) {
  folder.write("answer.sh", "sed \"s/.*/$([ $1 = $(($2 % 2)) ] && echo c0)/\" $3 >$4");
  write_suite("seeds = [1, 2, 3]\nresplit = true",
              built_in("m") + "version = '1'\ninput = 'text'\ntrain = ['true']\ngrid = { x = [0, 1] }\n" +
                  "predict = ['sh', 'answer.sh', '{x}', '{seed}', '{test}', '{predictions}']\n");
  EXPECT_HAS(run().out, "x=1† (seeds 1, 3); x=0† (seed 2)");
  EXPECT_HAS(folder.read("out/table.csv"), "\"x=1 (seeds 1, 3); x=0 (seed 2)\"");
}

TEST_F(Grids, TermsAreChosenOnHeldOutRowsForAnyMethod) {
  folder.write("train.tsv", "c0\tespresso\nc1\tchamomile\n");
  folder.write("heldout.tsv", "c0\tespressos\nc1\tchamomiles\n");
  folder.write("test.tsv", "c0\texpresso\nc1\tcamomile\n");
  const std::string grid = "grid = { terms = ['words', 'grams'] }\n";
  write_suite("terms = { words = { gram_words = 0 }, grams = { gram_words = 4 } }",
              "heldout = 'heldout.tsv'\n" + built_in("centroid") + grid +
                  program("spy", "'say', 'warning: {features}'", "'answer', '{test}', '{predictions}', '0'", "counts") +
                  grid);
  const Output output = run("--jobs 2");
  EXPECT_EQ(record("centroid")["reader"]["gram_words"], 4);
  EXPECT_EQ(record("centroid")["accuracy"], 1);
  EXPECT_HAS(output.out, "terms=grams");
  EXPECT_HAS(output.err, "terms=words, held-out file: 2\n");
  EXPECT_HAS(output.err, "terms=grams, held-out file: 15\n");
  EXPECT_EQ(folder.run("dyad verify out").status, 0);
}

}  // namespace
}  // namespace dyad::testing
