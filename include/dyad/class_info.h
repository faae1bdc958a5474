#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace dyad {

/// What is known of a class apart from its rows, of which it may have none.
struct ClassInfo {
  /// The label of its rows.
  std::string code;
  std::string name = {};
  std::string description = {};
  /// The code of the class above it; empty at the top.
  std::string parent = {};
  /// Its other names.
  std::vector<std::string> synonyms = {};

  bool operator==(const ClassInfo&) const = default;
};

struct Taxonomy {
  std::vector<ClassInfo> classes = {};
  /// Every code can be an answer. Otherwise only the leaves can, and the codes that have a coded row.
  bool any_level = false;

  /// The settings are the program's options for a taxonomy, such as {{"code_column", "NAICS"}, {"any_level", "true"}}.
  static Taxonomy read(const std::filesystem::path& path, const std::map<std::string, std::string>& settings = {});
};

}  // namespace dyad
