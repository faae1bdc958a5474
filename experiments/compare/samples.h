#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace dyad {

/// The figures of a result folder or of a Google Benchmark file.
struct Samples {
  bool is_folder = false;
  /// Times are comparable only on one processor, and instruction counts only from one toolchain.
  std::string processor;
  std::string toolchain;
  /// By subject, such as "ds on wordnet", and then by measure: one value for each seed or repetition.
  std::map<std::string, std::map<std::string, std::vector<double>>> values;
};

/// A file may hold several of Google Benchmark's documents, one after another. A failed trial has no figures.
Samples load_samples(const std::filesystem::path& path);

}  // namespace dyad
