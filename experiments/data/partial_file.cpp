#include "experiments/data/partial_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include "core/base/error.h"
#include "experiments/process/file_lock.h"

namespace dyad {

PartialFile::PartialFile(const std::filesystem::path& target, const Observer& observer)
    : target_(target), path_(target.native() + ".part") {
  create_directories(path_.parent_path());
  file_ = open_locked(path_, [&] { observer.note("waiting for another download of " + target_.native()); });
}

PartialFile::~PartialFile() {
  std::error_code ignored;
  if (size() == 0) remove(path_, ignored);
}

std::time_t PartialFile::written_at() const {
  struct stat status {};
  fstat(file_.number(), &status);
  return status.st_mtime;
}

std::string PartialFile::first_bytes(size_t most) const {
  std::string bytes(most, '\0');
  bytes.resize(Descriptor::for_reading(path_).read_some(bytes.data(), most));
  return bytes;
}

void PartialFile::clear() const {
  if (ftruncate(file_.number(), 0) != 0) fail_system("write", path_.native());
}

void PartialFile::commit() const {
  if (fsync(file_.number()) != 0) fail_system("write", path_.native());
  rename(path_, target_);
}

}  // namespace dyad
