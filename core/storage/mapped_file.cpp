#include "core/storage/mapped_file.h"

#include <sys/mman.h>

#include "core/base/error.h"
#include "core/storage/descriptor.h"

namespace dyad {

Array<char> map_file(const std::string& path) {
  const Descriptor file = Descriptor::for_reading(path);
  const size_t size = file.file_size();
  if (size == 0) return {};
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
  if (start == MAP_FAILED) fail_system("read", path);
  return {{static_cast<const char*>(start), size}, {start, [size](void* mapped) { munmap(mapped, size); }}};
}

}  // namespace dyad
