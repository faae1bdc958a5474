#include "core/storage/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "core/base/error.h"
#include "core/base/interrupts.h"

namespace dyad {
namespace {

bool still_names(const std::string& path, const Descriptor& file) {
  struct stat named {};
  struct stat opened {};
  return stat(path.c_str(), &named) == 0 && fstat(file.number(), &opened) == 0 && named.st_ino == opened.st_ino;
}

/// False if another has the lock, or had it and has since renamed or removed the file.
bool try_to_lock(const Descriptor& file) {
  const bool is_locked = flock(file.number(), LOCK_EX | LOCK_NB) == 0;
  if (!is_locked && errno != EWOULDBLOCK) fail_system("lock", file.name());
  return is_locked && still_names(file.name(), file);
}

Descriptor wait_for_lock(const std::string& path, int flags, const std::function<void()>& on_waiting) {
  constexpr useconds_t pause = 100'000;
  for (bool told = false;; told = true) {
    Descriptor file(open(path.c_str(), flags | O_CLOEXEC, 0666), path);
    if (file.number() < 0) fail_system("write", path);
    if (try_to_lock(file)) return file;
    if (!told) on_waiting();
    throw_if_interrupted();
    usleep(pause);
  }
}

}  // namespace

Descriptor open_locked(const std::string& path, const std::function<void()>& on_waiting) {
  return wait_for_lock(path, O_RDWR | O_CREAT | O_APPEND, on_waiting);
}

Descriptor lock_if_present(const std::string& path, const std::function<void()>& on_waiting) {
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return {};
  try {
    // NFS locks only what is open for writing.
    return wait_for_lock(path, access(path.c_str(), W_OK) == 0 ? O_RDWR : O_RDONLY, on_waiting);
  } catch (const SystemError&) {
    // Some clusters' file systems have no locks, and models must be written there all the same.
    return {};
  }
}

}  // namespace dyad
