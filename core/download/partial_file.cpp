#include "core/download/partial_file.h"

#include <unistd.h>

#include "core/base/error.h"
#include "core/storage/atomic_file.h"
#include "core/storage/file_lock.h"

namespace dyad {

PartialFile::PartialFile(const std::filesystem::path& target, const Observer& observer)
    : target_(target), path_(target.native() + ".part"), version_path_(path_.native() + ".version") {
  create_directories(path_.parent_path());
  file_ = open_locked(path_, [&] { observer.note("waiting for another download of " + target_.native()); });
}

PartialFile::~PartialFile() {
  std::error_code ignored;
  if (size() > 0) return;
  remove(version_path_, ignored);
  remove(path_, ignored);
}

std::string PartialFile::version() const { return exists(version_path_) ? read_file(version_path_) : ""; }

void PartialFile::set_version(const std::string& version) const { write_file(version_path_, version); }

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
  remove(version_path_);
}

}  // namespace dyad
