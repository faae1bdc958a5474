#pragma once

#include <cstdint>
#include <string>

#include "core/storage/descriptor.h"
#include "core/storage/unpacking.h"

namespace dyad {

/// The bytes of a file or a pipe, unpacked if they are packed. A known kind of file that is not text is refused by
/// name.
class ByteSource {
 public:
  explicit ByteSource(const std::string& path, bool may_be_zip = false);
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;

  /// Appends up to `most` bytes, waiting only until there are some. False at the end.
  bool append_to(std::string& buffer, size_t most);

  bool is_zip() const { return is_zip_; }
  const Descriptor& file() const { return file_; }
  /// How much of the file on disk has been read.
  uint64_t position() const { return position_; }

 private:
  std::string peek();

  Descriptor file_;
  ReadSome read_;
  uint64_t position_ = 0;
  uint64_t delivered_ = 0;
  bool is_zip_ = false;
};

}  // namespace dyad
