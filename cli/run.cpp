#include "cli/commands.h"
#include "cli/console.h"
#include "core/base/error.h"
#include "core/base/interrupts.h"
#include "core/base/strings.h"
#include "experiments/resources.h"
#include "experiments/run/suite_run.h"

namespace dyad::cli {
namespace {

struct Arguments {
  RunRequest request;
  bool dry_run = false;
  std::string executor = "local";
  SlurmOptions slurm;
};

void run(Arguments arguments) {
  arguments.request.dyad_program = this_program();
  std::string& suite = arguments.request.suite;
  const std::filesystem::path shipped = resource_folder() / "suites" / (suite + ".toml");
  if (suite.find('/') == std::string::npos && !std::filesystem::is_regular_file(suite) && exists(shipped))
    suite = shipped;
  const bool is_slurm =
      to_string(OptionSpec::choice("--executor", {"local", "slurm"}, "").parse(arguments.executor)) == "slurm";
  if (is_slurm) arguments.request.slurm = arguments.slurm;
  const bool has_slurm_flags =
      !(arguments.slurm.partition + arguments.slurm.account).empty() || !arguments.slurm.sbatch_arguments.empty();
  if (is_slurm ? arguments.request.jobs > 1 : has_slurm_flags)
    fail("--jobs is for this machine, and --partition, --account and --sbatch-arg for --executor slurm");
  if (arguments.dry_run) {
    for (const std::string& line : list_trials(arguments.request, console())) print(line + "\n");
    return;
  }
  defer_interrupts();
  const RunResult result = run_suite(arguments.request, console());
  print(result.table);
  tell("records, tables and report.html are in " + result.folder.native());
  if (result.faults > 0)
    fail("{} crashed or had bad data; --retry runs failures again", count_of(result.faults, "trial"));
}

}  // namespace

void declare_run(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  root.subcommand("run", "Run a suite of experiments, or what is left of it, and print its table",
                  "dyad run quick\n"
                  "dyad run mine.toml --only ds --only wordnet --dry-run")
      .required("SUITE", arguments->request.suite, "a TOML file, or the name of a suite that comes with Dyad")
      .optional("--out", arguments->request.out, "the folder for the results (default: out/<suite>)")
      .repeated("--only", arguments->request.only, "run only this method or data set")
      .number("--jobs", arguments->request.jobs, 1, 4096, "trials to run side by side on this machine (default: 1)")
      .optional("--executor", arguments->executor, "local (the default) or slurm")
      .optional("--partition", arguments->slurm.partition, "Slurm's partition")
      .optional("--account", arguments->slurm.account, "Slurm's account")
      .repeated("--sbatch-arg", arguments->slurm.sbatch_arguments, "a flag for sbatch, as in --sbatch-arg=--qos=long")
      .flag("--keep-answers", arguments->request.keeps_answers, "keep each trial's answers, under answers/")
      .flag("--dry-run", arguments->dry_run, "list the trials and do nothing")
      .flag("--retry", arguments->request.retry_failures, "run failed trials again, though nothing has changed")
      .action([arguments] { run(*arguments); });
}

}  // namespace dyad::cli
