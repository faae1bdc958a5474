#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace dyad {

/// 0 means no limit.
struct Limits {
  double seconds = 0;
  uint64_t memory_bytes = 0;
};

enum class Ending { exited, signalled, over_time, over_memory, not_started };

struct ProcessResult {
  Ending ending = Ending::exited;
  /// The exit status, the signal, or the errno of a failed start.
  int code = 0;
  double wall_seconds = 0;
  /// These two include every process that it started.
  double cpu_seconds = 0;
  uint64_t peak_bytes = 0;

  bool succeeded() const { return ending == Ending::exited && code == 0; }
};

struct ProcessRequest {
  /// The program, looked up on PATH, and its arguments. No shell sees them.
  std::vector<std::string> arguments;
  /// Takes its stdout and stderr.
  std::filesystem::path log;
  Limits limits = {};
  std::filesystem::path folder = ".";
  /// Passed on to OpenMP, BLAS and Rayon, which would otherwise take every core.
  uint64_t threads = 1;
};

/// Runs a program under a supervisor, which `dyad_program` provides, and waits for it. `tick` is called a few times
/// a second; if it throws, or this process dies, the program and all that it started are killed.
ProcessResult run_measured(const std::filesystem::path& dyad_program, const ProcessRequest& request,
                           const std::function<void()>& tick = {});

}  // namespace dyad
