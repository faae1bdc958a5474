#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/process/temporary_folder.h"

namespace dyad::testing {

struct Output {
  int status;
  std::string out;
  std::string err;
};

/// A temporary folder, removed with its content.
class Folder {
 public:
  std::string operator/(const std::string& name) const { return path_ / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view content) const;
  std::string read(const std::string& name) const;
  /// Every file below `subfolder`, relative to it and sorted.
  std::vector<std::string> files(const std::string& subfolder = ".") const;

  /// Runs a shell command here, with the dyad and misbehave programs on PATH and the data cache in this folder.
  Output run(const std::string& command) const;
  /// The same, but throws unless the command succeeds; returns its stdout.
  std::string output_of(const std::string& command) const;

 private:
  TemporaryFolder owner_;
  const std::filesystem::path& path_ = owner_.path();
};

/// A file of the source tree.
std::string source_file(const std::string& name);

/// The message of the dyad::Error that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

/// The cells of each line.
std::vector<std::vector<std::string>> parse_tsv(std::string_view text);

}  // namespace dyad::testing

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, std::string(text))
#define EXPECT_LACKS(text, part) EXPECT_PRED_FORMAT2(::testing::IsNotSubstring, part, std::string(text))
#define EXPECT_ERROR(statement, part) EXPECT_HAS(::dyad::testing::error_of([&] { (void)(statement); }), part)
