#include "core/storage/descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "core/base/error.h"

namespace dyad {

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  std::swap(name_, other.name_);
  return *this;
}

Descriptor Descriptor::for_reading(const std::string& path) {
  const std::string name = path == "-" ? "standard input" : path;
  const int number = path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (number < 0) fail_system("open", name);
  return {number, name};
}

size_t Descriptor::read_some(char* buffer, size_t size) const {
  for (;;) {
    const ssize_t count = read(number_, buffer, size);
    if (count >= 0) return count;
    if (errno != EINTR) fail_system("read", name_);
  }
}

bool Descriptor::is_ready(int milliseconds) const {
  pollfd asked{number_, POLLIN, 0};
  return poll(&asked, 1, milliseconds) > 0;
}

std::string Descriptor::read_to_end() const {
  std::string content;
  std::array<char, 1 << 14> buffer;
  while (const size_t count = read_some(buffer.data(), buffer.size())) content.append(buffer.data(), count);
  return content;
}

void Descriptor::write_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = write(number_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail_system("write", name_);
    if (count > 0) bytes.remove_prefix(count);
  }
}

void Descriptor::close() {
  if (number_ >= 0) ::close(std::exchange(number_, -1));
}

size_t Descriptor::file_size() const {
  struct stat status {};
  return fstat(number_, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
}

std::string read_file(const std::string& path) { return Descriptor::for_reading(path).read_to_end(); }

}  // namespace dyad
