#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

#include "core/base/array.h"

namespace dyad {

/// Zeroed bytes. A large block comes straight from the kernel, in huge pages where it can, and costs nothing until it
/// is written; so the threads that fill it share the work of clearing it.
std::shared_ptr<void> allocate_zeroed(size_t bytes);

/// For a vector that is read at random. A large one then lies in huge pages, and misses far fewer address translations.
void prefer_huge_pages(void* block, size_t bytes);

template <class T>
std::vector<T> large_vector(size_t size) {
  std::vector<T> items;
  items.reserve(size);
  prefer_huge_pages(items.data(), size * sizeof(T));
  items.resize(size);
  return items;
}

/// A large array of zeros, to be filled and then frozen.
template <class T>
class ArrayBuilder {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit ArrayBuilder(size_t size)
      : bytes_(allocate_zeroed(size * sizeof(T))), items_(static_cast<T*>(bytes_.get()), size) {}

  T& operator[](size_t index) { return items_[index]; }
  std::span<T> span() { return items_; }
  Array<T> build() && { return {items_, std::move(bytes_)}; }

 private:
  std::shared_ptr<void> bytes_;
  std::span<T> items_;
};

}  // namespace dyad
