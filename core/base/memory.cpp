#include "core/base/memory.h"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "core/base/environment.h"
#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {

uint64_t control_group_limit(const std::filesystem::path& root) {
  uint64_t limit = UINT64_MAX;
  std::ifstream groups(root / "proc/self/cgroup");
  // A line is "number:controllers:path". Version 2 names no controller.
  for (std::string line; std::getline(groups, line);) {
    std::string_view path = line;
    take_until(path, ':');
    const std::string_view controllers = take_until(path, ':');
    if (!controllers.empty() && std::ranges::count(split(controllers, ','), "memory") == 0) continue;
    const std::filesystem::path top = root / "sys/fs/cgroup" / controllers;
    for (std::filesystem::path group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
      std::ifstream file(top / group / (controllers.empty() ? "memory.max" : "memory.limit_in_bytes"));
      if (uint64_t bytes = 0; file >> bytes) limit = std::min(limit, bytes);
      if (group.empty()) break;
    }
  }
  return limit;
}

uint64_t memory_limit() {
  uint64_t limit = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  limit = std::min(limit, control_group_limit("/"));
  const std::string given = environment("DYAD_MEMORY_LIMIT");
  return given.empty() ? limit : std::min(limit, parse_bytes(given));
}

void require_memory(double bytes, std::string_view work, std::string_view advice) {
  const auto needed = static_cast<uint64_t>(std::min(bytes, 0x1p63));
  const uint64_t limit = memory_limit();
  if (needed <= limit) return;
  throw TooLargeError(fmt::format("{} needs {} of memory, and there is {}; {}", work, format_bytes(needed),
                                  format_bytes(limit), advice),
                      needed);
}

void return_freed_memory() { malloc_trim(0); }

uint64_t parse_bytes(std::string_view text) {
  const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto number = parse_number<double>(text.substr(0, digits));
  const std::string unit = ascii_lower(trim(text.substr(digits)));
  int power = unit.empty() || unit == "b" ? 0 : -1;
  for (int index = 0; index < 4; ++index) {
    const std::string letter(1, "kmgt"[index]);
    if (unit == letter || unit == letter + "b" || unit == letter + "ib") power = index + 1;
  }
  const double bytes = number && power >= 0 ? std::ldexp(*number, 10 * power) : 0;
  if (bytes < 1 || bytes > 0x1p62) fail("{} is no size; write one such as 512M or 2G", excerpt(text));
  return static_cast<uint64_t>(bytes);
}

}  // namespace dyad
