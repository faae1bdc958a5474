#include <gtest/gtest.h>

#include "core/base/strings.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

/// What bash offers for the last of these words, as its own splitting gives them.
std::string offered(const Folder& folder, const std::string& words) {
  return folder.output_of("source <(dyad completion bash); COMP_WORDS=(dyad " + words +
                          "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _dyad dyad; echo -n \"${COMPREPLY[*]}\"");
}

/// Each command in the program's help.
std::vector<std::string> commands(const Folder& folder) {
  const std::string names =
      folder.output_of("dyad --help | sed -n '/^Subcommands:/I,/^Examples/s/^  \\(\\w\\+\\).*/\\1/p'");
  return split(trim(names), '\n');
}

/// The long flags in a command's help, sorted.
std::vector<std::string> flags_of(const Folder& folder, const std::string& command) {
  const std::string flags =
      folder.output_of("dyad " + command + R"( --help | grep -oP '^ {2,6}(-\w, *)?\K--[\w-]+' | LC_ALL=C sort)");
  return split(trim(flags), '\n');
}

TEST(Completion, OffersCommandsFlagsAndValues) {
  const Folder folder;
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"co", "compare completion convert"},
      {"data ''", "get list stats"},
      {"data get ncbi", "ncbi-names"},
      {"train rows.tsv --meth", "--method"},
      {"train --method c", "centroid crammer-singer"},
      {"train --method = cen", "centroid"},
      {"train --method=cen", "--method=centroid"},
      {"train --no-header --stem eng", "english"},
      {"train -o data --see", "--seed"},
      {"completion ''", "bash fish zsh"},
  };
  for (const auto& [words, expected] : cases) EXPECT_EQ(offered(folder, words), expected) << words;
}

TEST(Completion, LeavesFilesToTheShell) {
  const Folder folder;
  for (const std::string words : {"train ''", "train -o ''", "train --method ds c", "predict model ''", "nonsense x",
                                  "completion bash ''", "train --seed -"}) {
    EXPECT_EQ(offered(folder, words), "") << words;
  }
  EXPECT_HAS(folder.run("dyad completion csh").err, "bash");
}

TEST(Help, TheManPageAndTheShellsHaveAllOfIt) {
  const Folder folder;
  const std::string page = replace_all(folder.output_of("dyad manual"), "\\-", "-");
  const std::vector<std::string> names = commands(folder);
  ASSERT_GT(names.size(), 20U);
  for (const std::string& command : names) {
    EXPECT_HAS(page, ".SS dyad " + command + "\n");
    const std::vector<std::string> flags = flags_of(folder, command);
    EXPECT_EQ(offered(folder, command + " --"), join(flags, " "));
    for (const std::string& flag : flags) EXPECT_HAS(page, flag + "\\fR");
  }
}

TEST(DISABLED_SlowHelp, ManSetsThePageWithoutAWarning) {
  const Output output = Folder().run("dyad manual | MANWIDTH=120 man --warnings=w -l -");
  EXPECT_EQ(output.err, "");
  EXPECT_HAS(output.out, "dyad train [DATA] -o TEXT [OPTIONS]");
  EXPECT_HAS(output.out, "echo 'green leaf tea' | dyad predict model.dyad --top-k 3");
  EXPECT_HAS(output.out, "Reading: as for dyad train.");
}

TEST(DISABLED_SlowHelp, FishCompletesWordsAndFiles) {
  const Folder folder;
  folder.write("rows.tsv", "");
  const auto completed = [&](const std::string& line) {
    return folder.output_of("fish --no-config -c 'dyad completion fish | source; complete -C \"" + line + "\"'");
  };
  EXPECT_HAS(completed("dyad pred"), "predict\tPrint label");
  EXPECT_EQ(completed("dyad train --method cen"), "centroid\n");
  EXPECT_EQ(completed("dyad train ro"), "rows.tsv\n");
}

TEST(DISABLED_SlowHelp, ZshCompletesWordsAndFiles) {
  const Folder folder;
  folder.write("rows.tsv", "");
  // Zsh completes only on a terminal.
  folder.write("type.zsh", R"(zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell "$1; autoload compinit; compinit -u -D; $2"
zpty -w shell $'dyad tra\tro\t--meth\tcen\t\C-aprint -r >typed \C-e; exit'
zpty -r shell >/dev/null
)");
  folder.output_of("mkdir functions; dyad completion zsh >functions/_dyad");
  for (const std::string setup : {"'fpath+=($PWD/functions)' :", ": 'source <(dyad completion zsh)'"}) {
    EXPECT_EQ(folder.output_of("timeout 60 zsh type.zsh " + setup + "; cat typed; rm typed"),
              "dyad train rows.tsv --method centroid\n");
  }
}

}  // namespace
}  // namespace dyad::testing
