#include "core/storage/atomic_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <random>

#include "core/base/error.h"

namespace dyad {

AtomicFile::AtomicFile(const std::string& path) {
  if (path.empty()) fail("cannot write a file with an empty name");
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  int number = -1;
  if (exists && !S_ISREG(old.st_mode)) {
    // A rename would replace the device or the pipe itself.
    kind_ = Kind::device;
    number = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    const auto target = exists ? std::filesystem::canonical(path) : std::filesystem::absolute(path);
    target_ = target;
    temporary_ = target.parent_path() / fmt::format(".dyad-{}-{:08x}.tmp", getpid(), std::random_device()());
    // A nameless file leaves nothing behind even if the process is killed. Not every file system has them.
    if (access("/proc/self/fd", F_OK) == 0) {
      number = open(target.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    }
    if (number < 0) {
      kind_ = Kind::named;
      number = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    }
    if (number >= 0 && exists) fchmod(number, old.st_mode & 0777);
  }
  if (number < 0) fail_system("write", path);
  file_ = Descriptor(number, path);
}

AtomicFile::~AtomicFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() <= size_t{1} << 16) {
    buffer_ += bytes;
    return;
  }
  file_.write_all(std::exchange(buffer_, {}));
  file_.write_all(bytes);
}

void AtomicFile::commit() {
  file_.write_all(std::exchange(buffer_, {}));
  if (kind_ == Kind::device) return;
  if (fsync(file_.number()) != 0) fail_system("write", file_.name());
  if (kind_ == Kind::nameless) {
    const std::string handle = fmt::format("/proc/self/fd/{}", file_.number());
    if (linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
      fail_system("write", file_.name());
    }
  }
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail_system("write", file_.name());
  temporary_.clear();
}

void write_file(const std::string& path, std::string_view content) {
  AtomicFile file(path);
  file.write(content);
  file.commit();
}

bool write_file_if_changed(const std::string& path, std::string_view content) {
  if (std::filesystem::is_regular_file(path) && read_file(path) == content) return false;
  write_file(path, content);
  return true;
}

}  // namespace dyad
