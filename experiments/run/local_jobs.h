#pragma once

#include "experiments/run/tasks.h"

namespace dyad {

/// Runs the tasks on this machine, up to `jobs` at a time.
void run_locally(const std::vector<Task>& tasks, size_t jobs, const std::filesystem::path& dyad_program,
                 const std::filesystem::path& work_folder, const Observer& observer, const Deliver& deliver);

}  // namespace dyad
