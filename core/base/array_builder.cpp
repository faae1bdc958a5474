#include "core/base/array_builder.h"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace dyad {
namespace {

constexpr size_t huge_page = size_t{2} << 20;

}  // namespace

void prefer_huge_pages(void* block, size_t bytes) {
  if (std::align(huge_page, huge_page, block, bytes) != nullptr)
    madvise(block, bytes - bytes % huge_page, MADV_HUGEPAGE);
}

std::shared_ptr<void> allocate_zeroed(size_t bytes) {
  if (bytes < 2 * huge_page) {
    void* block = std::calloc(bytes + 1, 1);
    if (block == nullptr) throw std::bad_alloc();
    return {block, std::free};
  }
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw std::bad_alloc();
  prefer_huge_pages(block, bytes);
  return {block, [bytes](void* start) { munmap(start, bytes); }};
}

}  // namespace dyad
