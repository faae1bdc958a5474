#include "core/input/text_source.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/limits.h"

namespace dyad {
namespace {

constexpr size_t piece_bytes = size_t{1} << 16;
constexpr size_t npos = std::string::npos;

}  // namespace

TextSource::TextSource(std::unique_ptr<ByteSource> bytes, const std::string& encoding)
    : bytes_(std::move(bytes)), decoder_(bytes_->append_to(raw_, piece_bytes) ? raw_ : "", encoding) {}

bool TextSource::decode_more() {
  if (at_end_) return false;
  at_end_ = raw_.empty() && !bytes_->append_to(raw_, piece_bytes);
  if (!decoder_.append_piece(raw_, at_end_, pending_)) {
    fail_at(bytes_->file().name(), next_line_ + count_lines(pending_),
            "this is not {} text; the file is damaged, binary or in another --encoding", decoder_.encoding());
  }
  raw_.clear();
  return true;
}

// The commoner line end outside quotes wins, so that a stray carriage return in a text splits no row.
bool TextSource::find_whether_lines_end_in_return(size_t first_end) {
  const auto begins_with_feed = [&] {
    return pending_[std::min(pending_.find_first_not_of('\r', first_end), pending_.size())] == '\n';
  };
  while (!begins_with_feed() && pending_.size() - first_end < piece_bytes && decode_more()) {
  }
  if (begins_with_feed()) return false;
  int returns_ahead = 0;
  bool is_quoted = false;
  for (size_t at = 0; at < std::min(pending_.size(), first_end + piece_bytes); ++at) {
    is_quoted = is_quoted != (pending_[at] == '"');
    if (!is_quoted && pending_[at] == '\r' && pending_[at + 1] != '\n') ++returns_ahead;
    if (!is_quoted && pending_[at] == '\n') --returns_ahead;
  }
  return returns_ahead > 0 || pending_.find('\n') >= first_end + piece_bytes;
}

bool TextSource::append_to(std::string& buffer) {
  for (size_t start = pending_.size(); decode_more(); start = pending_.size()) {
    if (!lines_end_in_return_) {
      const size_t first_end = std::min(pending_.find('\r', start), pending_.find('\n', start));
      if (first_end != npos) lines_end_in_return_ = find_whether_lines_end_in_return(first_end);
    }
    if (lines_end_in_return_ == true) std::replace(&pending_[start], &pending_[pending_.size()], '\r', '\n');
    if (pending_.find('\n', start) != npos) break;
    if (pending_.size() > limits::row_bytes)
      fail_at(bytes_->file().name(), next_line_, "the row is longer than {}", format_bytes(limits::row_bytes));
  }
  const std::string_view lines(pending_.data(), at_end_ ? pending_.size() : pending_.rfind('\n') + 1);
  next_line_ += count_lines(lines);
  decoder_.append_lines(lines, buffer);
  pending_.erase(0, lines.size());
  return !lines.empty();
}

}  // namespace dyad
