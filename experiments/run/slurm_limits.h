#pragma once

#include "experiments/run/tasks.h"

// The time and memory that a job asks of Slurm, and what it is when Slurm takes them back.
namespace dyad {

/// The flags of sbatch for a task. docs/experiments.md explains them.
std::vector<std::string> resources_for(const Task& task);

/// Inside a job: its memory, as a line for its log; empty if Slurm does not say.
std::string memory_grant();

/// The failure, if the log of a job says that Slurm ended it for its time or memory. The log outlasts the controller's
/// memory and needs no accounting. `time_limit` is as squeue printed it, or empty.
std::optional<Record> limit_met(const Trial& trial, const std::string& log, const std::string& time_limit);

}  // namespace dyad
