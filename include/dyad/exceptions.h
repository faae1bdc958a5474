#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace dyad {

/// A fault that the user can mend: bad input, a bad option, a file that cannot be written.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A call to the system that failed, with its errno.
class SystemError : public Error {
 public:
  SystemError(const std::string& message, int number) : Error(message), number_(number) {}
  int number() const { return number_; }

 private:
  int number_;
};

/// Work that was refused before it began, because it cannot fit.
class TooLargeError : public Error {
 public:
  TooLargeError(const std::string& message, uint64_t bytes_needed) : Error(message), bytes_needed_(bytes_needed) {}
  uint64_t bytes_needed() const { return bytes_needed_; }

 private:
  uint64_t bytes_needed_;
};

}  // namespace dyad
