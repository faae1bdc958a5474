#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace dyad {

template <class T>
struct LineAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name
  static constexpr std::align_val_t cache_line{64};

  LineAllocator() = default;
  template <class Other>
  explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}

  T* allocate(size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), cache_line)); }
  void deallocate(T* items, size_t /*count*/) { ::operator delete(items, cache_line); }
  bool operator==(const LineAllocator&) const = default;
};

/// It begins on a cache line, so that no SIMD load straddles two.
template <class T>
using AlignedVector = std::vector<T, LineAllocator<T>>;

}  // namespace dyad
