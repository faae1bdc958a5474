#pragma once

#include <functional>
#include <optional>

#include "experiments/process/temporary_folder.h"
#include "experiments/trial/record.h"
#include "experiments/trial/workbench.h"

namespace dyad {

struct Executor {
  /// Provides the supervisor and the built-in methods.
  std::filesystem::path dyad_program;
  /// Called a few times a second while a child runs; it may throw to give up.
  std::function<void()> tick;
};

/// A model trained in a child process, which then serves any trial that differs only in options of prediction.
class Fit {
 public:
  Fit(const Trial& trial, Workbench& workbench, const Executor& executor);

  /// Predicts in another child process, and scores the answers. A failure of either step is a record too.
  Record test(const Trial& trial);

 private:
  struct Step {
    std::string state = status::ok;
    std::string reason;
    Json figures;
    std::vector<std::string> warnings;
  };

  std::vector<std::string> command(const Trial& trial, bool training) const;
  Step run(const Trial& trial, bool training) const;

  const Executor& executor_;
  const PreparedData* data_ = nullptr;
  std::optional<TemporaryFolder> folder_;
  std::filesystem::path files_;
  /// Empty without an encoder.
  std::filesystem::path vector_cache_;
  Step training_;
  uint64_t model_bytes_ = 0;
};

}  // namespace dyad
