#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace dyad {

/// The one place where a file's bytes become UTF-8.
class Decoder {
 public:
  /// A byte-order mark in `head`, the file's first bytes, outranks `encoding`. With neither, the file is UTF-8.
  Decoder(std::string_view head, std::string encoding);

  /// Appends a piece of the file, so that its line ends can be found. False if it is not valid in the encoding.
  bool append_piece(std::string_view bytes, bool is_last, std::string& text);
  /// Appends whole lines of such pieces, less their marks. A line that should be UTF-8 and is not is Windows-1252.
  void append_lines(std::string_view lines, std::string& text);

  const std::string& encoding() const { return encoding_; }
  uint64_t legacy_lines() const { return legacy_lines_; }
  bool is_unmarked_utf8() const { return encoding_.empty() && legacy_lines_ == 0 && !has_mark_; }

 private:
  bool convert(std::string_view bytes, bool is_last, std::string& text);

  std::string encoding_;
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
  uint64_t legacy_lines_ = 0;
  bool has_mark_ = false;
};

}  // namespace dyad
