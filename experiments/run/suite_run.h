#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "experiments/run/slurm.h"

namespace dyad {

struct RunRequest {
  std::string suite;
  /// Empty for out/<the suite's name>.
  std::string out;
  /// Names of methods and data sets. If any of a kind is named, the others of that kind are not run.
  std::vector<std::string> only;
  bool retry_failures = false;
  std::filesystem::path dyad_program;
  /// Trials at a time on this machine.
  uint64_t jobs = 1;
  std::optional<SlurmOptions> slurm = {};
  /// For every method, whatever the suite says.
  bool keeps_answers = false;
};

struct RunResult {
  std::filesystem::path folder;
  std::string table;
  /// Trials that crashed or had bad data, now or in an earlier run.
  size_t faults = 0;
};

/// Runs the trials that have no record yet, and writes the tables.
RunResult run_suite(const RunRequest& request, const Observer& observer);

/// One line for each trial, saying whether it is done. Writes and fetches nothing.
std::vector<std::string> list_trials(const RunRequest& request, const Observer& observer);

}  // namespace dyad
