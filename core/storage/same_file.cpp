#include "core/storage/same_file.h"

namespace dyad {

bool is_within(const std::filesystem::path& path, const std::filesystem::path& other) {
  std::error_code absent;
  for (auto above = std::filesystem::canonical(path, absent); above.has_relative_path(); above = above.parent_path()) {
    if (std::filesystem::equivalent(above, other, absent)) return true;
  }
  return false;
}

}  // namespace dyad
