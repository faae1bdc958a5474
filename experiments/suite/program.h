#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/options.h"
#include "experiments/toml_node.h"

namespace dyad {

/// The suite's memory limit, or 0. A program's own option of this name comes first.
inline const std::string memory_placeholder = "memory_bytes";
/// The answers that a row needs. The same holds for it.
inline const std::string top_k_placeholder = "top_k";

/// Any program, as a method. docs/own-methods.md describes the protocol.
struct Program {
  std::vector<std::string> train;
  std::vector<std::string> predict;
  /// The form of the rows that it reads.
  std::string input;
  /// Whether a row may have all its labels, where the data set's reader takes sets.
  bool takes_sets = false;
  /// One or the other.
  std::string version;
  std::vector<std::string> version_command;
  /// Files and folders that its version depends on, beside those that the commands name.
  std::vector<std::filesystem::path> sources;
  /// Where its commands run.
  std::filesystem::path folder;

  static std::vector<std::string> keys() { return {"train", "predict", "input", "sets", "version", "sources"}; }

  /// Reads those keys of a [[method]]. Its options are those that the table's `options` and `grid` name.
  static Program parse(const TomlNode& method, const std::filesystem::path& folder);

  /// An option that the train command does not mention acts at prediction. In a suite that has named sets of terms, a
  /// key `terms` that neither command mentions is no option.
  std::vector<OptionSpec> option_specs(const TomlNode& method, bool has_term_sets = false) const;

  bool mentions(const std::string& placeholder) const;
};

/// Replaces each {name}; "{{" and "}}" are plain braces. An unknown name throws.
std::vector<std::string> fill_placeholders(const std::vector<std::string>& words, const Settings& values);

}  // namespace dyad
