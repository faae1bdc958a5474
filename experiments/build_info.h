#pragma once

#include <map>
#include <string>

namespace dyad {

/// Written at build time by cmake/build_info.cmake.
struct BuildInfo {
  std::string commit;
  std::string compiler;
  std::string flags;
  /// The checkout; never put in a record.
  std::string source_folder;
  /// Hashes of source code: what prepares and scores every trial, all methods together, and each by name.
  std::string harness_code;
  std::string all_methods_code;
  std::map<std::string, std::string> method_code;
  /// experiments/datasets.toml.
  std::string catalogue;
  /// A hash of the code that turns a text into its vector.
  std::string encoder_code;
};

const BuildInfo& build_info();

}  // namespace dyad
