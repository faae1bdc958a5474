#pragma once

#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "experiments/process/temporary_folder.h"

namespace dyad::fuzzing {

inline const std::filesystem::path& folder() {
  static const TemporaryFolder made;
  return made.path();
}

/// Not atomically, which would wait for the disk.
inline std::string file_of(std::string_view bytes, const std::string& name = "input") {
  std::string path = folder() / name;
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr || (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file) != 1) ||
      std::fclose(file) != 0)
    std::abort();
  return path;
}

/// An Error is the right answer to bad input. Any other exception is a finding.
inline void allowing_errors(const std::function<void()>& action) {
  try {
    with_threads(1, action);
  } catch (const Error&) {
  }
}

}  // namespace dyad::fuzzing
