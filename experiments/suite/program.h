#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/options.h"
#include "experiments/toml_node.h"

namespace dyad {

/// Any program, as a method. docs/own-methods.md describes the protocol.
struct Program {
  std::vector<std::string> train;
  std::vector<std::string> predict;
  /// The form of the rows that it reads.
  std::string input;
  /// One or the other.
  std::string version;
  std::vector<std::string> version_command;
  /// Where its commands run.
  std::filesystem::path folder;

  static std::vector<std::string> keys() { return {"train", "predict", "input", "version"}; }

  /// Reads those keys of a [[method]]. Its options are those that the table's `options` and `grid` name.
  static Program parse(const TomlNode& method, const std::filesystem::path& folder);

  /// An option that the train command does not mention acts at prediction.
  std::vector<OptionSpec> option_specs(const TomlNode& method) const;
};

/// Replaces each {name}; "{{" and "}}" are plain braces. An unknown name throws.
std::vector<std::string> fill_placeholders(const std::vector<std::string>& words, const Settings& values);

}  // namespace dyad
