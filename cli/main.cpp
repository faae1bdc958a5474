#include <fmt/core.h>

#include <csignal>
#include <new>

#include "cli/commands.h"
#include "cli/completion.h"
#include "cli/console.h"
#include "core/base/error.h"
#include "core/base/interrupts.h"
#include "experiments/process/supervisor.h"
#include "experiments/run/slurm_task.h"
#include "experiments/trial/worker.h"

namespace dyad::cli {
namespace {

constexpr int error_status = 1;
constexpr int memory_status = 3;

void declare_commands(Command& root) {
  for (const auto declare :
       {declare_train,   declare_predict, declare_test,      declare_explain,  declare_update,  declare_calibrate,
        declare_audit,   declare_embed,   declare_convert,   declare_features, declare_bound,   declare_info,
        declare_methods, declare_run,     declare_report,    declare_verify,   declare_compare, declare_data,
        declare_synth,   declare_manual,  declare_completion}) {
    declare(root);
  }
}

int dispatch(int count, char** arguments) {
  if (count > 1 && arguments[1] == supervisor_command) return supervise({arguments + 2, arguments + count});
  if (count > 1 && arguments[1] == worker_command) {
    work({arguments + 2, arguments + count});
    return 0;
  }
  if (count == 4 && arguments[1] == task_command) {
    run_task(arguments[2], std::stoull(arguments[3]), this_program(), console());
    return 0;
  }
  if (count > 2 && arguments[1] == complete_command) {
    print_completions(help_of_program(declare_commands), {arguments + 2, arguments + count});
    return 0;
  }
  return run_command_line(count, arguments, declare_commands);
}

int complain(const char* message, int status) {
  tell(fmt::format("dyad: {}", message));
  return status;
}

}  // namespace
}  // namespace dyad::cli

int main(int count, char** arguments) {
  using namespace dyad::cli;
  try {
    const int status = dispatch(count, arguments);
    clear_progress();
    return status;
  } catch (const dyad::Interrupted& interrupted) {
    tell("dyad: interrupted; finished trials are kept");
    std::signal(interrupted.signal, SIG_DFL);
    return std::raise(interrupted.signal);
  } catch (const dyad::TooLargeError& error) {
    return complain(error.what(), memory_status);
  } catch (const std::bad_alloc&) {
    return complain("out of memory", memory_status);
  } catch (const std::exception& error) {
    return complain(error.what(), error_status);
  }
}
