#include "core/input/text_source.h"

#include <algorithm>

#include "core/base/error.h"

namespace dyad {
namespace {

constexpr size_t piece_bytes = size_t{1} << 16;

}  // namespace

TextSource::TextSource(const std::string& path) : bytes_(path) {
  while (raw_.size() < 4 && raw_.find('\n') == std::string::npos && bytes_.append_to(raw_, piece_bytes)) {
  }
  if (const char* encoding = wide_encoding_of(raw_)) transcoder_.emplace(encoding);
}

bool TextSource::decode_more(std::string& buffer) {
  if (at_end_) return false;
  const size_t start = buffer.size();
  at_end_ = raw_.empty() && !bytes_.append_to(raw_, piece_bytes);
  if (!transcoder_) {
    buffer += raw_;
  } else if (!transcoder_->append(raw_, at_end_, buffer)) {
    fail("{}: the file begins as UTF-16 or UTF-32 text but is damaged, cut short or binary", bytes_.name());
  }
  raw_.clear();
  return !at_end_ || buffer.size() > start;
}

// The first line decides, so that a stray carriage return inside a later text splits no row.
void TextSource::mend_line_ends(std::string& buffer, size_t start) {
  if (!lines_end_in_return_) {
    const size_t first = buffer.find_first_of("\r\n", start);
    if (first == std::string::npos) return;
    while (buffer.find('\n', first) == std::string::npos && buffer.size() - first < piece_bytes &&
           decode_more(buffer)) {
    }
    lines_end_in_return_ = buffer.find('\n', first) == std::string::npos;
  }
  if (*lines_end_in_return_) std::replace(buffer.begin() + static_cast<ptrdiff_t>(start), buffer.end(), '\r', '\n');
}

bool TextSource::append_to(std::string& buffer) {
  const size_t start = buffer.size();
  if (!decode_more(buffer)) return false;
  if (std::exchange(at_start_, false) && std::string_view(buffer).substr(start).starts_with(byte_order_mark))
    buffer.erase(start, byte_order_mark.size());
  mend_line_ends(buffer, start);
  return true;
}

}  // namespace dyad
