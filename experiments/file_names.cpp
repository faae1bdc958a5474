#include "experiments/file_names.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/strings.h"
#include "core/storage/sha256.h"

namespace dyad {

std::string file_name_for(const std::string& name) {
  std::string safe = ascii_lower(name.substr(0, 60));
  std::replace_if(
      safe.begin(), safe.end(), [](char c) { return !is_digit(c) && (c < 'a' || c > 'z') && c != '-' && c != '_'; },
      '-');
  return safe == name ? name : fmt::format("{}-{}", safe, sha256_of(name).substr(0, 6));
}

}  // namespace dyad
