#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace dyad {

/// An open file descriptor, with the name to use in errors.
class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(int number, std::string name) : number_(number), name_(std::move(name)) {}
  Descriptor(Descriptor&& other) noexcept { *this = std::move(other); }
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor() { close(); }

  /// Opens a file, or standard input for "-".
  static Descriptor for_reading(const std::string& path);

  /// Waits only until some bytes are there; 0 means the end.
  size_t read_some(char* buffer, size_t size) const;
  /// Whether read_some would return within this time.
  bool is_ready(int milliseconds) const;
  std::string read_to_end() const;
  void write_all(std::string_view bytes) const;
  void close();

  /// The size of a regular file; 0 for a pipe or a device.
  size_t file_size() const;
  int number() const { return number_; }
  const std::string& name() const { return name_; }

 private:
  int number_ = -1;
  std::string name_;
};

std::string read_file(const std::string& path);

}  // namespace dyad
