#include "core/base/memory.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {

uint64_t memory_limit() {
  uint64_t limit = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if (uint64_t group = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> group) limit = std::min(limit, group);
  const char* given = std::getenv("DYAD_MEMORY_LIMIT");
  return given != nullptr && *given != '\0' ? std::min(limit, parse_bytes(given)) : limit;
}

void require_memory(double bytes, std::string_view work, std::string_view advice) {
  const auto needed = static_cast<uint64_t>(std::min(bytes, 0x1p63));
  const uint64_t limit = memory_limit();
  if (needed <= limit) return;
  throw TooLargeError(fmt::format("{} needs {} of memory, and there is {}; {}", work, format_bytes(needed),
                                  format_bytes(limit), advice),
                      needed);
}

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
