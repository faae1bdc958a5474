#include "tests/support/harness.h"

namespace dyad::testing {
namespace {

using Suites = Harness;

TEST_F(Suites, TheDocumentedExampleRunsFromAnotherFolder) {
  folder.write(
      "mine.toml",
      "\xEF\xBB\xBFname = \"mine\"\r\nseeds = [1, 2]\r\n[[dataset]]\r\nname = \"toy\"\r\n"
      "train = \"train.tsv.xz\"      # relative to this file\r\ntest = \"test.tsv.xz\"\r\n"
      "[[method]]\r\nname = \"centroid\"\r\n[[method]]\r\nname = \"ds\"\r\ngrid = { candidates = [5, 20] }\r\n");
  const std::string table =
      folder.output_of("xz -k *.tsv; mkdir away; cd away; dyad run ../mine.toml; mv out/mine ../out");
  EXPECT_EQ(table, folder.read("out/table.md"));
  EXPECT_EQ(folder.files("out/records").size(), 4U);
  EXPECT_HAS(folder.read("out/table.tex"), "\\toprule");

  const Json direct =
      Json::parse(folder.output_of("dyad train train.tsv -o m --method centroid && dyad test m test.tsv --json"));
  const Json stored = record("centroid", 2);
  EXPECT_EQ(stored["status"], "ok");
  EXPECT_EQ(stored["dataset"], "toy");
  for (const char* measure : {"accuracy", "macro_f1", "macro_f1_harmonic", "top_5_accuracy"})
    EXPECT_EQ(stored[measure], direct[measure]);
  EXPECT_EQ(stored["middling_accuracy"], direct["accuracy"]);
  EXPECT_EQ(stored["model_bytes"], folder.read("m").size());
  EXPECT_LT(stored["train_seconds"], stored["train"]["wall_seconds"]);
  EXPECT_LACKS(stored.dump(), folder / "");
}

TEST_F(Suites, MistakesAreNamedWithTheirLineBeforeAnyWork) {
  const std::string ds = built_in("ds");
  const std::vector<std::array<std::string, 3>> cases = {
      {"seed = [1]", ds, "line 1: unknown key 'seed'; did you mean 'seeds'"},
      {"seeds = [1, 1]", ds, "line 1: a seed is given twice"},
      {"threads = 0", ds, "line 1: 'threads' must be a whole number"},
      {"time_limit = 'soon'", ds, "line 1: 'soon' is no time"},
      {"memory_limit = 8", ds, "line 1: 'memory_limit' is under 1M"},
      {"select_on = 'luck'", ds, "line 1: option 'select_on'"},
      {"name = ", ds, "line 1: "},
      {"", "reader = { stemm = 'english' }\n" + ds, "line 6: unknown option 'stemm'"},
      {"", "heldout = './test.tsv'\n" + ds, "line 6: the held-out rows must not be the test rows"},
      {"", built_in("dss"), "line 7: unknown method 'dss'"},
      {"", ds + "options = { C = -1 }", "line 8: option 'C' cannot be '-1'"},
      {"", ds + "grid = { rivals = 3 }", "line 8: 'rivals' must be a list"},
      {"", ds + "grid = { C = [1, 1.0] }", "line 8: 'C' has a value twice"},
      {"", ds + "datasets = ['toys']", "line 8: unknown data set 'toys'"},
      {"", ds + ds, "line 8: two methods are called 'ds'"},
      {"", program("mine", "'{test}'"), "line 10: unknown placeholder 'test'"},
      {"", program("mine", "'a'") + "grid = { C = [1, 2] }", "line 12: neither command has the placeholder {C}"},
      {"", "", "needs 'method'"},
      {"columns = ['acuracy']", ds, "line 1: unknown column 'acuracy'; did you mean 'accuracy'"},
      {"print = ['all']", ds, "line 1: unknown table 'all'"},
      {"compare_on = 'peak_bytes'", ds, "line 1: unknown measure"},
      {"terms = { a = { stemm = 'english' } }", ds, "line 1: unknown option 'stemm'"},
      {"terms = { a = {} }", ds + "grid = { terms = ['b'] }", "line 8: unknown set of terms 'b'"},
      {"", ds + "grid = [{ C = 1 }, { C = [2, 1] }]", "line 8: the grid has the point 'C=1' twice"},
      {"", ds + "grid = { terms = ['b'] }", "line 8: the suite has no [terms] table"},
      {"", ds + "sources = ['train.tsv']", "line 8: 'sources' is for a program of your own"},
      {"", "rows_per_class = [2, 2]\n" + ds, "line 6: 'rows_per_class' has a value twice"},
      {"", ds + "except = ['toy']", "line 8: 'except' leaves no data set"},
      {"", "train_share = [50]\n" + ds, "line 6: 'train_share' must be a number from"},
      {"", "rows_per_class = [0]\n" + ds, "line 6: 'rows_per_class' must be a whole number"},
      {"", program("mine", "'a'") + "sources = ['lib.py']", "line 12: there is no source 'lib.py'"},
  };
  for (const auto& [top, methods, message] : cases) {
    write_suite(top, methods);
    const Output output = run();
    EXPECT_EQ(output.status, 1);
    EXPECT_HAS(output.err, message);
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
  }
}

TEST_F(Suites, DryRunListsAndOnlyFilters) {
  write_suite("seeds = [1, 2]", built_in("centroid") + built_in("ds") + "grid = { rivals = [2, 3], C = [1] }");
  EXPECT_EQ(parse_tsv(run("--dry-run").out).size(), 6U);
  EXPECT_FALSE(std::filesystem::exists(folder / "out"));
  EXPECT_EQ(trials_run("--only centroid"), 2U);
  EXPECT_HAS(run("--dry-run").out, "done\tcentroid on toy, seed 2\nto run\tds on toy, C=1 rivals=2");
  EXPECT_EQ(trials_run("--only ds,toy"), 4U);
  EXPECT_EQ(folder.files("out/records").size(), 4U);
  EXPECT_HAS(run("--only sd").err, "did you mean 'ds'");
}

TEST_F(Suites, TheGridIsChosenOnHeldOutRowsEvenAgainstTheTestRows) {
  folder.write("heldout.tsv", "c1\tsome text\n");
  folder.write("test.tsv", "c2\tsome text\n");
  write_suite("", "heldout = 'heldout.tsv'\n" +
                      program("fixed", "'note-pid', 'fits'", "'answer', '{test}', '{predictions}', '{label}'") +
                      "grid = { label = ['c2', 'c1', 'c3'] }");
  EXPECT_EQ(run().status, 0);
  EXPECT_EQ(record("fixed")["options"]["label"], "c1");
  EXPECT_EQ(record("fixed")["accuracy"], 0);
  // One fit served the three options of prediction, and one more was tested.
  EXPECT_EQ(parse_tsv(folder.read("fits")).size(), 2U);
}

TEST_F(Suites, FoldsPartTheTrainingRowsAndPredictionSeesNoLabel) {
  write_suite("folds = 4", program("spy", "'say', '{x}'",
                                   "'copy', '{test}', 'seen-{x}', 'answer', '{test}', '{predictions}', 'c0'") +
                               "grid = { x = [1, 2] }");
  EXPECT_EQ(trials_run(), 9U);
  EXPECT_EQ(folder.output_of("sort seen-2"), folder.output_of("sed 's/^[^\t]*//' train.tsv | sort"));
  EXPECT_EQ(folder.output_of("tail -100 seen-1"), folder.output_of("sed 's/^[^\t]*//' test.tsv"));
  EXPECT_DOUBLE_EQ(record("spy")["selection"]["tried"][0]["score"], 0.05);
}

TEST_F(Suites, ProgramsGetVectorsInStepWithTheRows) {
  folder.write("train.tsv", "b\tx x\na\ty\n");
  folder.write("test.tsv", "b\tunknown\nb\tx\n");
  const auto copy = [](const std::string& form) {
    return program(form, "'copy', '{train}', '" + form + "'",
                   "'copy', '{test}', '" + form + "', 'answer', '{test}', '{predictions}', '1'", form);
  };
  write_suite("", copy("counts") + copy("tfidf"));
  EXPECT_EQ(run().status, 0);
  EXPECT_EQ(folder.output_of("sed 's/ .:/ /' counts"), "1 2\n0 1\n0\n0 1\n");
  EXPECT_EQ(folder.output_of("sed 's/ .:/ /' tfidf"), "1 1\n0 1\n0\n0 1\n");
  EXPECT_EQ(record("counts")["accuracy"], 1);
}

TEST_F(Suites, AnEditToANamedSourceRunsTheMethodAgain) {
  folder.write("helper.py", "one");
  folder.write("package/deep/module.py", "one");
  folder.output_of("mkdir elsewhere; ln -s ../elsewhere package/linked; ln -s .. package/deep/circle");
  write_suite("", program("mine", "'a'") + "sources = ['helper.py', 'package']");
  EXPECT_EQ(trials_run(), 1U);
  folder.write("package/__pycache__/module.pyc", "cache");
  folder.write("package/.swap", "editor");
  EXPECT_EQ(trials_run(), 0U);
  for (const std::string file : {"helper.py", "package/deep/module.py", "elsewhere/new.py"}) {
    folder.write(file, "two");
    EXPECT_EQ(trials_run(), 1U) << file;
  }
  write_suite("", program("mine", "'a'") + "sources = ['.']");
  EXPECT_EQ(trials_run(), 1U);
  EXPECT_EQ(trials_run(), 0U);
}

TEST_F(Suites, AProgramThatIsToldTheMemoryLimitRunsAgainWhenItChanges) {
  const std::string methods = program("told", "'say', 'warning: {memory_bytes}'") + program("untold", "'a'");
  write_suite("memory_limit = '1G'", methods);
  EXPECT_HAS(run().out, "told on toy: 1073741824");
  write_suite("memory_limit = '2G'", methods);
  EXPECT_EQ(trials_run(), 1U);
  write_suite("", program("own", "'say', 'warning: {memory_bytes}'") + "options = { memory_bytes = 7 }");
  EXPECT_HAS(run().out, "own on toy: 7");
}

}  // namespace
}  // namespace dyad::testing
