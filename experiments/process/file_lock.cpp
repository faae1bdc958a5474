#include "experiments/process/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/error.h"
#include "experiments/process/interrupts.h"

namespace dyad {
namespace {

bool still_names(const std::string& path, const Descriptor& file) {
  struct stat named {};
  struct stat opened {};
  return stat(path.c_str(), &named) == 0 && fstat(file.number(), &opened) == 0 && named.st_ino == opened.st_ino;
}

}  // namespace

Descriptor open_locked(const std::string& path, const std::function<void()>& on_waiting) {
  constexpr useconds_t pause = 100'000;
  for (bool told = false;; told = true) {
    Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666), path);
    if (file.number() < 0) fail_system("write", path);
    const bool is_locked = flock(file.number(), LOCK_EX | LOCK_NB) == 0;
    if (!is_locked && errno != EWOULDBLOCK) fail_system("lock", path);
    // Its last holder may have renamed or removed it since it was opened.
    if (is_locked && still_names(path, file)) return file;
    if (!told) on_waiting();
    throw_if_interrupted();
    usleep(pause);
  }
}

}  // namespace dyad
