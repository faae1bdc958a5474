#include <gtest/gtest.h>

#include "tests/support/harness.h"

namespace dyad::testing {
namespace {

using LostWork = Harness;

TEST_F(LostWork, UpdatesOfOneModelTakeTurns) {
  // The first holds the model until the second has said that it waits.
  folder.output_of(R"(dyad train train.tsv -o m && mkfifo rows || exit
      dyad update m rows -o m & exec 3>rows
      printf 'second\tlater\n' >more; dyad update m more -o m 2>said 3>&- &
      for _ in $(seq 400); do grep -qs -e waiting -e wrote said && break; sleep 0.05; done
      printf 'first\tsooner\n' >&3; exec 3>&-; wait)");
  EXPECT_EQ(folder.output_of("printf 'sooner\\nlater' | dyad predict m | cut -f1"), "first\nsecond\n");
}

TEST_F(LostWork, NoOutputReplacesAnInput) {
  const std::string rows = folder.read("train.tsv");
  folder.write("folder/a/1", "green");
  folder.write("s.toml", "[[dataset]]\nname = 'd'\ntrain = 'table.csv'\ntest = 'test.tsv'\n[[method]]\nname = 'knn'\n");
  folder.output_of("dyad train train.tsv -o m && cp train.tsv table.csv");
  for (const char* command : {"dyad train - -o train.tsv <train.tsv", "dyad update m - -o train.tsv <train.tsv",
                              "dyad test m - --per-class train.tsv <train.tsv", "dyad predict m train.tsv >>train.tsv",
                              "dyad train folder -o folder/a/1", "dyad run s.toml --out ."}) {
    const Output output = folder.run(command);
    EXPECT_EQ(output.status, 1) << command;
    EXPECT_HAS(output.err, "would replace");
  }
  EXPECT_EQ(folder.read("train.tsv") + folder.read("table.csv") + folder.read("folder/a/1"), rows + rows + "green");
  EXPECT_EQ(folder.run("test -e records").status, 1);
}

TEST_F(LostWork, ARunningPredictionKeepsItsModel) {
  folder.output_of("dyad train train.tsv -o m && printf 'x\\ty\\n' | dyad train - -o small --method centroid");
  EXPECT_EQ(folder.output_of("coproc dyad predict m\n"
                             "for word in t1w1 t2w1; do echo $word >&${COPROC[1]}\n"
                             "read -t 20 label score <&${COPROC[0]}; echo $label; cp small m; done"),
            "c1\nc2\n");
}

TEST_F(LostWork, AFullDiskIsNotStoredAsAResult) {
  write_suite("", built_in("dyad"));
  // The first cap stops the harness's copy of the data, and the second the worker's model.
  for (const char* kibibytes : {"4", "32"}) {
    const Output output =
        folder.run(std::string("trap '' XFSZ; ulimit -f ") + kibibytes + "; dyad run suite.toml --out out");
    EXPECT_EQ(output.status, 1);
    EXPECT_HAS(output.err, "File too large; make room and run again");
  }
  EXPECT_EQ(trials_run(), 1U);
  EXPECT_EQ(record("dyad")["status"], "ok");
}

TEST_F(LostWork, SuitesTakeTheKeysOfTheFlags) {
  folder.write("train.tsv", "\xF7\xE0\xE9:\xE0+b\ndark:c\n");
  folder.write("test.tsv", "\xF7\xE0\xE9:\xE0\ndark:c\n");
  for (const std::string no_header : {"header = false", "no_header = true"}) {
    write_suite("", "reader = {" + no_header +
                        ", label_column = 2, text_column = 1, delimiter = ':', "
                        "label_separator = '+', multi_label = 'first', encoding = 'windows-1251'}\n" +
                        built_in("centroid"));
    EXPECT_HAS(run("--keep-answers").err, "as CSV at ':' with no header");
    EXPECT_EQ(record("centroid")["accuracy"], 1);
    EXPECT_HAS(folder.read("out/answers/toy/centroid/seed-1.csv"), "чай");
  }
}

}  // namespace
}  // namespace dyad::testing
