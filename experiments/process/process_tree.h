#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace dyad {

/// Every process below this one, from /proc.
std::vector<pid_t> descendants();

/// The memory that these processes hold now, counting once a page that several share.
uint64_t resident_bytes(const std::vector<pid_t>& processes);

}  // namespace dyad
