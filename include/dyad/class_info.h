#pragma once

#include <string>

namespace dyad {

/// What is known of a class apart from its rows, of which it may have none.
struct ClassInfo {
  /// The label of its rows.
  std::string code;
  std::string name = {};
  std::string description = {};
  /// The code of the class above it; empty at the top.
  std::string parent = {};

  bool operator==(const ClassInfo&) const = default;
};

}  // namespace dyad
