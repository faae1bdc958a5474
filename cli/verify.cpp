#include "experiments/run/verify.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "core/base/error.h"
#include "core/base/interrupts.h"

namespace dyad::cli {
namespace {

struct Arguments {
  std::string folder;
  std::string suite;
};

void verify(const Arguments& arguments) {
  defer_interrupts();
  const Verification result = verify_results(arguments.folder, arguments.suite, this_program(), console(),
                                             [](const std::string& line) { print(line + "\n"); });
  print(fmt::format("{} the same, {} different, {} not checked\n", result.same, result.different, result.unchecked));
  if (result.same == 0 || result.different + result.unchecked > 0) fail("{} is not verified", arguments.folder);
}

}  // namespace

void declare_verify(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  root.subcommand("verify", "Run a folder's results again, and name each difference in data, answers or accuracy",
                  "dyad verify results/quick\ndyad verify their-results --suite their-suite.toml")
      .required("DIR", arguments->folder, "a folder that holds records/")
      .optional("--suite", arguments->suite, "the suite that names the data files (default: the last one run in DIR)")
      .action([arguments] { verify(*arguments); });
}

}  // namespace dyad::cli
