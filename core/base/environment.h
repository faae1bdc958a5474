#pragma once

#include <cstdlib>
#include <string>

namespace dyad {

/// A variable that is empty counts as not set.
inline std::string environment(const char* name, const std::string& otherwise = "") {
  const char* value = std::getenv(name);
  return value == nullptr || *value == '\0' ? otherwise : value;
}

}  // namespace dyad
