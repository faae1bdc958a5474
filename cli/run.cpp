#include "cli/commands.h"
#include "cli/console.h"
#include "experiments/run/suite_run.h"

namespace dyad::cli {
namespace {

struct Arguments {
  std::string suite;
  std::string out;
};

}  // namespace

void declare_run(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  root.subcommand("run", "Run a suite of experiments and print its table", "dyad run experiments/suites/quick.toml")
      .required("SUITE", arguments->suite, "a TOML file")
      .optional("--out", arguments->out, "the folder for the results (default: out/<suite>)")
      .action([arguments] { print(run_suite(arguments->suite, arguments->out, console())); });
}

}  // namespace dyad::cli
