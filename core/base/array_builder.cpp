#include "core/base/array_builder.h"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace dyad {

std::shared_ptr<void> allocate_zeroed(size_t bytes) {
  if (bytes < size_t{4} << 20) {
    void* block = std::calloc(bytes + 1, 1);
    if (block == nullptr) throw std::bad_alloc();
    return {block, std::free};
  }
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw std::bad_alloc();
  madvise(block, bytes, MADV_HUGEPAGE);
  return {block, [bytes](void* start) { munmap(start, bytes); }};
}

}  // namespace dyad
