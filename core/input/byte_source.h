#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/storage/descriptor.h"

struct archive;

namespace dyad {

/// The bytes of a file or a pipe, decompressed if they are gzip, bzip2, xz or zstd.
class ByteSource {
 public:
  explicit ByteSource(const std::string& path);
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;

  /// Appends up to `most` bytes, waiting only until there are some. False at the end.
  bool append_to(std::string& buffer, size_t most);

  const std::string& name() const { return file_.name(); }
  /// The size on disk, 0 for a pipe, and how much of it has been read.
  uint64_t file_size() const { return file_size_; }
  uint64_t position() const { return position_; }

 private:
  size_t read_raw(char* buffer, size_t size);
  void open_decompressor();
  [[noreturn]] void fail_to_decompress() const;

  Descriptor file_;
  uint64_t file_size_;
  uint64_t position_ = 0;
  uint64_t delivered_ = 0;
  std::string peeked_;
  std::string compressed_;
  std::unique_ptr<archive, int (*)(archive*)> decompressor_;
};

}  // namespace dyad
