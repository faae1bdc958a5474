#include <fmt/core.h>

#include "core/base/strings.h"
#include "tests/support/harness.h"

namespace dyad::testing {
namespace {

class Tables : public Harness {
 protected:
  /// Six sets. Always answering c1 gives 50% to 75%, c2 gives 30% to 5%, and c3 gives 20%.
  void write_six_sets(const std::string& top, const std::string& methods) const {
    std::string suite = top + "\n";
    for (int set = 0; set < 6; ++set) {
      folder.write(fmt::format("test{}.tsv", set), rows_labelled({{"c1", 10 + set}, {"c2", 6 - set}, {"c3", 4}}));
      suite += fmt::format("[[dataset]]\nname = 's{0}'\ntrain = 'train.tsv'\ntest = 'test{0}.tsv'\n", set);
    }
    folder.write("suite.toml", suite + methods);
  }

  /// The cells of the Markdown row that begins so, with single spaces.
  std::string row_of(const std::string& file, const std::string& start) const {
    return folder.output_of(fmt::format("grep '^| {} ' out/{} | tr -s ' '", start, file));
  }
};

using DISABLED_SlowLatex = Tables;

const std::string published_rival =
    "[[published]]\nname = 'big'\nsource = 'a paper'\n[published.figures]\ns0.accuracy = '90'\ns1.accuracy = '80 ± 1'\n"
    "s2.accuracy = '70%'\ns3.accuracy = '90'\ns4.accuracy = '80'\ns5.accuracy = '70'\n";

TEST_F(Tables, ShowModelSizeOrTheColumnsAskedFor) {
  folder.write("big.sh", "head -c 3145728 /dev/zero >$1");
  const std::string method = replace_all(always("big", "c1"), "['misbehave', 'a']", "['sh', 'big.sh', '{model}']");
  write_suite("", method);
  EXPECT_HAS(run().out, "Model MiB");
  write_suite("columns = ['model_bytes', 'top_5_accuracy', 'rare_accuracy']", method);
  EXPECT_EQ(trials_run(), 0U);
  EXPECT_EQ(row_of("table.md", "Data"), "| Data | Method | Model MiB | Top-5 % | Rare % |\n");
  EXPECT_EQ(row_of("table.md", "toy"), "| toy | big | 3.00 | 5.0 | |\n");
  EXPECT_LACKS(folder.output_of("dyad report out"), "wall time");
  folder.output_of("dyad report out --columns accuracy");
  EXPECT_HAS(folder.read("out/table.tex"), "Data & Method & Accuracy \\% \\\\");
  EXPECT_HAS(folder.run("dyad report out --columns acuracy").err, "did you mean 'accuracy'");
}

TEST_F(Tables, TheOverviewHasMeansRanksAndAPairedTest) {
  write_six_sets("print = ['overview']", "[[dataset]]\nname = 'birds50'\n" + always("first", "c1") +
                                             always("second", "c2") + always("third", "c3") + always("partial", "c1") +
                                             "except = ['s0']\n" + published_rival);
  const std::string printed = run().out;
  EXPECT_EQ(printed, folder.read("out/overview.md"));
  EXPECT_EQ(row_of("overview.md", "Data"), "| Data | first | second | third | partial | big |\n");
  EXPECT_EQ(row_of("overview.md", "Mean"),
            "| Mean | 62.5 | 17.5 | 20.0 | | (80.0) |\n| Mean rank | 1.00 | 2.58 | 2.42 | | |\n");
  // Each loses on all six sets, which has p = 2 / 64, and there are two such tests.
  EXPECT_EQ(row_of("overview.md", "p"), "| p | | 0.062 | 0.062 | | |\n");
  EXPECT_HAS(printed, "fewer than 7 sets cannot reach 0.05");
  EXPECT_HAS(printed, "Left out: 1 data set");
  EXPECT_HAS(folder.read("out/overview.csv"), "first,false,0.5,0.55,0.6,0.65,0.7,0.75,0.625,1,\n");
  EXPECT_HAS(row_of("published.md", "s1"), "(80 ± 1) |\n");
  EXPECT_HAS(folder.read("out/published.md"), "big is published, and was not run: a paper.");
  EXPECT_HAS(folder.output_of("dyad report out --compare-on macro_f1"), "- Macro-F1 %.");
  write_suite("print = ['overview']", built_in("centroid"));
  folder.write("out/published.md", "my own notes");
  EXPECT_HAS(run().out, "Train s");
  EXPECT_EQ(folder.read("out/published.md"), "my own notes");
  EXPECT_FALSE(std::filesystem::exists(folder / "out/overview.md"));
  EXPECT_FALSE(std::filesystem::exists(folder / "out/published.tex"));
}

TEST_F(Tables, RawLatexGoesToLatexAlone) {
  write_suite("", "latex = '\\textsc{Toy}'\ntrain_share = [0.5]\n" + built_in("ds") +
                      "display = 'DS_q'\nlatex = 'DS$_q$'\nsweep = { examples_per_class = [1] }\n");
  run();
  EXPECT_HAS(folder.read("out/table.tex"), "{\\textsc{Toy}}, 50\\% of the rows & {DS$_q$} examples\\_per\\_class=1 &");
  for (const std::string file : {"table.md", "table.csv", "report.html"})
    EXPECT_LACKS(folder.read("out/" + file), "textsc");
}

TEST_F(Tables, ASymbolIsSpelledForPdflatexAndAGreekWordIsLeft) {
  write_suite("", built_in("centroid") + "display = 'μ=2 ℓp μέθοδος'");
  run();
  EXPECT_HAS(folder.read("out/table.tex"), "\\ensuremath{\\mu}=2 \\ensuremath{\\ell}p μέθοδος");
}

TEST_F(DISABLED_SlowLatex, EveryTableCompiles) {
  write_six_sets("seeds = [1, 2]", always("a", "c1") + "display = '[50%] <a_b> & #{é} μ ≥ ℓp ^~\\|*$'\n" +
                                       program("dies", "'crash'") + built_in("lp-svm") +
                                       "display = 'ℓp'\nlatex = '$\\ell_p$-\\textsc{svm}'\n" +
                                       "grid = { C = [1, 2] }\n" + published_rival);
  run();
  std::string paper = "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\n";
  for (const std::string& table : {folder / "out/table.tex", folder / "out/overview.tex", folder / "out/published.tex",
                                   source_file("results/melo/published.tex"), source_file("results/melo/overview.tex")})
    paper += "\\input{" + table + "}\\newpage\n";
  folder.write("paper.tex", paper + "\\end{document}\n");
  const Output output = folder.run("pdflatex -interaction=nonstopmode -halt-on-error paper.tex");
  EXPECT_EQ(output.status, 0) << output.out;
  EXPECT_TRUE(folder.read("paper.pdf").starts_with("%PDF"));
}

}  // namespace
}  // namespace dyad::testing
