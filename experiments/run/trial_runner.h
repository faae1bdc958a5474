#pragma once

#include <memory>

#include "experiments/run/cell_run.h"
#include "experiments/trial/fit.h"

namespace dyad {

/// Runs trials one after another, keeping the last data set's files and the last fit for the next.
class TrialRunner {
 public:
  /// `work_folder` is its own.
  TrialRunner(Executor executor, std::filesystem::path work_folder, const Observer& observer)
      : executor_(std::move(executor)), work_folder_(std::move(work_folder)), observer_(observer) {}

  Record run(const Cell& cell, const Trial& trial);

 private:
  Executor executor_;
  std::filesystem::path work_folder_;
  const Observer& observer_;
  const DatasetSpec* dataset_ = nullptr;
  std::unique_ptr<Workbench> workbench_;
  std::unique_ptr<Fit> fit_;
  std::string fitted_;
};

/// Equal for the trials that one fit can serve.
std::string fit_name(const Cell& cell, const Trial& trial);

/// Tells of a failure, and of what the method warned of.
void warn_of(const Record& record, const std::string& name, const Observer& observer);

}  // namespace dyad
