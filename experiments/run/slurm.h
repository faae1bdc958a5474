#pragma once

#include <set>

#include "experiments/run/tasks.h"

namespace dyad {

struct SlurmOptions {
  /// Empty for the cluster's default.
  std::string partition;
  std::string account;
  /// More flags for sbatch. They override what the suite's limits ask for.
  std::vector<std::string> sbatch_arguments = {};
};

/// Runs tasks as Slurm job arrays. All its state is in a folder, so that a later run can take up the jobs of this one.
class Slurm {
 public:
  Slurm(SlurmOptions options, std::filesystem::path folder, std::filesystem::path suite,
        std::filesystem::path dyad_program, const Observer& observer);

  void submit(const std::vector<Task>& tasks);

  /// Waits for every array in the folder, and delivers what it made. A trial that Slurm ended for its time or memory
  /// is delivered as that failure, and one that was lost three times as a crash. Any other is simply still missing.
  /// `pending` are the tasks that have no record yet.
  void collect(const std::vector<Task>& pending, const Deliver& deliver);

 private:
  std::optional<std::string> call(const std::vector<std::string>& command, std::string& output) const;
  void submit_array(std::span<const Task* const> tasks, const std::vector<std::string>& resources);
  /// Whether squeue's lines show a job of the array. It tells of each new reason for waiting.
  bool follow(const std::filesystem::path& batch, const std::string& jobs, std::set<std::string>& reasons) const;
  void wait_for(const std::filesystem::path& batch, const std::function<void()>& meanwhile) const;
  std::optional<Record> explain_loss(const Trial& trial, const std::filesystem::path& batch, size_t task);

  SlurmOptions options_;
  std::filesystem::path folder_;
  std::filesystem::path suite_;
  std::filesystem::path dyad_program_;
  const Observer& observer_;
  std::map<std::string, int> losses_;
};

}  // namespace dyad
