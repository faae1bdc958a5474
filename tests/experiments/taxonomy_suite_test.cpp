#include <fmt/core.h>

#include "tests/support/harness.h"

namespace dyad::testing {
namespace {

class TaxonomySuites : public Harness {
 protected:
  void SetUp() override {
    folder.write("codes.csv",
                 "code,name,description,parent\n1,Tea,,\n11,Green tea,from Japan,1\n12,Black tea,from Assam,1\n");
    folder.write("train.tsv", "11\tmatcha\n13\tcocoa\n");
    folder.write("test.tsv", "11\tgreen\n12\tassam\n11\tmatcha\n1\ttea\n");
  }

  const std::string methods = built_in("dyad") + built_in("centroid");
};

TEST_F(TaxonomySuites, DyadGetsItWholeAndRivalsGetItsNamesAsRows) {
  const std::string copier =
      "[[method]]\nname = 'copier'\nversion = '1'\ninput = 'text'\ntrain = ['cp', '{train}', 'given']\n"
      "predict = ['misbehave', 'answer', '{test}', '{predictions}', '11']\n";
  write_suite("", "taxonomy = 'codes.csv'\n" + methods + copier);
  EXPECT_HAS(run().err, "the taxonomy lacks the code '13'");
  EXPECT_EQ(folder.read("given"), "11\tmatcha\n11\tGreen tea\n12\tBlack tea\n");
  EXPECT_EQ(record("dyad")["accuracy"], 0.75);
  EXPECT_EQ(record("centroid")["accuracy"], 0.5);
  EXPECT_EQ(record("dyad")["model_bytes"],
            folder.output_of("dyad train train.tsv --taxonomy codes.csv -o m && cat m").size());
  EXPECT_EQ(folder.run("dyad verify out").status, 0);
}

TEST_F(TaxonomySuites, TrialsRunAgainWhenItOrItsUseChanges) {
  write_suite("", "taxonomy = 'codes.csv'\n" + methods);
  EXPECT_EQ(trials_run(), 2U);
  EXPECT_EQ(trials_run(), 0U);
  folder.output_of("echo 2,Sorbet,, >>codes.csv");
  EXPECT_EQ(trials_run(), 2U);
  write_suite("", "taxonomy = 'codes.csv'\ntaxonomy_options = { any_level = true }\n" + methods);
  EXPECT_EQ(trials_run(), 2U);
  EXPECT_EQ(record("dyad")["accuracy"], 1);
  write_suite("", "taxonomy = 'codes.csv'\ncoded = false\n" + methods);
  EXPECT_EQ(trials_run(), 2U);
  EXPECT_EQ(record("dyad")["accuracy"], 0.5);
  folder.write("suite.toml", "[[dataset]]\nname = 'toy'\ntest = 'test.tsv'\ntaxonomy = 'codes.csv'\n" + methods);
  EXPECT_EQ(trials_run(), 0U);
}

TEST_F(TaxonomySuites, AnEntryOfTheCatalogueBringsItsOwn) {
  folder.write("catalogue.toml",
               "[[dataset]]\nname = 'toy'\nsource = '-'\ncredit = '-'\nlicence = '-'\nfolder = '.'\n"
               "train = { file = 'names.tsv' }\ntest = { file = 'test.tsv' }\n"
               "coded = { file = 'train.tsv' }\ntaxonomy = { file = 'codes.csv' }\n");
  folder.write("names.tsv", "12\tmatcha\n");
  folder.write("suite.toml", "[[dataset]]\nname = 'toy'\ntaxonomy = true\n" + methods);
  folder.output_of(
      "export DYAD_DATA=. DYAD_CATALOGUE=catalogue.toml; dyad run suite.toml --out out && rm suite.toml && dyad verify "
      "out");
  EXPECT_EQ(record("dyad")["accuracy"], 0.75);
}

TEST_F(TaxonomySuites, MistakesAreNamed) {
  write_suite("", "coded = false\n" + methods);
  EXPECT_HAS(run().err, "line 6: 'coded' needs a taxonomy");
  write_suite("", "taxonomy = 'codes.csv'\ntaxonomy_options = { anylevel = true }\n" + methods);
  EXPECT_HAS(run().err, "did you mean 'any_level'");
  write_suite("", "taxonomy = 'codes.csv'\ncoded = false\nrows_per_class = [1]\n" + methods);
  EXPECT_HAS(run().err, "a learning curve needs coded rows");
  write_suite("", "taxonomy = true\n" + methods);
  EXPECT_HAS(run().err, "names its taxonomy's file");
  folder.write("suite.toml", "[[dataset]]\nname = 'toy'\ntrain = 'test.tsv'\ntest = 'test.tsv'\n" + methods);
  EXPECT_HAS(run().err, "toy: the test rows are the training rows");
  folder.write("suite.toml", "[[dataset]]\nname = 'banking77'\ntaxonomy = true\n" + methods);
  EXPECT_HAS(run().err, "line 3: the catalogue has no taxonomy for banking77");
}

}  // namespace
}  // namespace dyad::testing
