#pragma once

#include <string>
#include <vector>

namespace dyad {

/// The hidden first argument that makes the dyad program a supervisor.
inline const std::string supervisor_command = "__supervise";

/// The far side of run_measured: takes SECONDS BYTES LOG FOLDER THREADS PROGRAM ARGUMENT..., and talks over its
/// standard input.
///
/// It is a fresh, small process because a child's peak memory, as the kernel reports it, includes what its parent
/// held at the fork. It also adopts orphans, so that none escapes being measured and killed.
int supervise(std::vector<std::string> words);

}  // namespace dyad
