#pragma once

#include "experiments/run/tasks.h"

// What passes between the submitter and a Slurm job: files in the folder of the job array.
namespace dyad {

/// The hidden command that a job runs.
inline const std::string task_command = "__task";

/// Describes a task so that run_task can rebuild it from the suite.
Json describe_task(const Task& task, const std::filesystem::path& suite);

/// Runs task `number` of batch/tasks.json, and leaves each record in batch/records.
void run_task(const std::filesystem::path& batch, size_t number, const std::filesystem::path& dyad_program,
              const Observer& observer);

}  // namespace dyad
