#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace dyad {

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

/// Rewrites as UTF-8 each line that is not UTF-8 already, taking it for Windows-1252. Returns how many there were.
size_t repair_legacy_lines(std::string& text);

/// The UTF-16 or UTF-32 encoding that these first bytes of a file show, or null.
const char* wide_encoding_of(std::string_view head);

/// Turns a stream of another encoding into UTF-8, piece by piece.
class Transcoder {
 public:
  explicit Transcoder(const char* encoding);

  /// False if the bytes are not valid in the encoding.
  bool append(std::string_view bytes, bool is_last, std::string& output);

 private:
  using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;
  static Converter open(const char* encoding);

  Converter from_;
  Converter to_;
  std::array<char16_t, 1024> pivot_{};
  size_t pivot_read_ = 0;
  size_t pivot_written_ = 0;
};

}  // namespace dyad
