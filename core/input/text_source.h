#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/input/byte_source.h"
#include "core/input/encoding.h"

namespace dyad {

/// A file as lines of UTF-8 that end in "\n" or "\r\n".
class TextSource {
 public:
  explicit TextSource(const std::string& path, const std::string& encoding = "")
      : TextSource(std::make_unique<ByteSource>(path), encoding) {}
  TextSource(std::unique_ptr<ByteSource> bytes, const std::string& encoding);

  /// Appends whole lines, waiting only until there is one. False at the end.
  bool append_to(std::string& buffer);

  const ByteSource& bytes() const { return *bytes_; }
  uint64_t legacy_lines() const { return decoder_.legacy_lines(); }
  bool is_unmarked_utf8() const { return decoder_.is_unmarked_utf8(); }

 private:
  bool decode_more();
  bool find_whether_lines_end_in_return(size_t first_end);

  std::unique_ptr<ByteSource> bytes_;
  std::string raw_;
  Decoder decoder_;
  /// Decoded, but not yet a whole line.
  std::string pending_;
  uint64_t next_line_ = 1;
  std::optional<bool> lines_end_in_return_;
  bool at_end_ = false;
};

}  // namespace dyad
