#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace dyad {

/// Asks for the cache line of `address`, which need not be valid.
inline void prefetch_line(const void* address) {
  __builtin_prefetch(address);
  // GCC takes a function that only reads and prefetches for one without effect, and drops the calls to it.
  asm volatile("");
}

/// Asks for the start of `items` to be brought into the cache, so that the misses of several lists overlap.
template <class T>
void prefetch(std::span<const T> items) {
  constexpr size_t line_bytes = 64;
  // The processor's own prefetching takes over after these.
  constexpr size_t most_bytes = 2048;
  const std::span<const std::byte> bytes = std::as_bytes(items);
  for (size_t at = 0; at < std::min(bytes.size(), most_bytes); at += line_bytes) prefetch_line(&bytes[at]);
}

}  // namespace dyad
