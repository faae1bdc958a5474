#pragma once

#include <optional>
#include <string>

#include "experiments/json.h"
#include "experiments/suite/suite.h"

namespace dyad {

std::string cpu_model();

/// The commit, the toolchain, the libraries and the processor. Nothing in it names a host or a path.
Json provenance();

/// Changes whenever what the method would answer might: its code or version, the harness's code, the toolchain.
/// Absent if the method is not installed.
std::optional<std::string> method_version(const MethodSpec& method, const std::filesystem::path& dyad_program);

/// The text with every absolute path cut to its last part, and with no host name.
std::string without_paths(std::string_view text);

}  // namespace dyad
