#pragma once

#include <filesystem>

namespace dyad {

/// Whether both exist, and `path` is `other` or lies in that folder, by whatever links.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& other);

}  // namespace dyad
