#pragma once

#include <optional>
#include <string>

#include "core/input/byte_source.h"
#include "core/input/encoding.h"

namespace dyad {

/// A file as text with no byte-order mark, whose lines end in "\n" or "\r\n". UTF-16 and UTF-32 become UTF-8.
class TextSource {
 public:
  explicit TextSource(const std::string& path);

  /// Appends more text, waiting only until there is some. False at the end.
  bool append_to(std::string& buffer);

  const ByteSource& bytes() const { return bytes_; }

 private:
  bool decode_more(std::string& buffer);
  void mend_line_ends(std::string& buffer, size_t start);

  ByteSource bytes_;
  std::string raw_;
  std::optional<Transcoder> transcoder_;
  std::optional<bool> lines_end_in_return_;
  bool at_start_ = true;
  bool at_end_ = false;
};

}  // namespace dyad
