#include "core/input/cells.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/input/limits.h"

namespace dyad {
namespace {

constexpr size_t npos = std::string_view::npos;

}  // namespace

size_t CellSplitter::skip_spaces(size_t position) const {
  const auto is_space = [&](char c) { return is_blank(c) && c != '\n' && c != layout_.delimiter; };
  return std::find_if_not(text_.begin() + position, text_.end(), is_space) - text_.begin();
}

bool CellSplitter::are_whole_rows(size_t end) const {
  const ptrdiff_t width = layout_.format == Format::tsv ? 2 : std::ssize(layout_.columns);
  // A program that does not quote may well leave out a row's last cells.
  const ptrdiff_t least = layout_.quotes == Quotes::unlikely ? std::min<ptrdiff_t>(width, 2) : width;
  for (std::string_view lines = text_.substr(0, end); !lines.empty();) {
    const std::string_view line = take_until(lines, '\n');
    const ptrdiff_t cells = std::ranges::count(line, layout_.delimiter) + 1;
    if (!trim(line).empty() && (cells < least || (is_strict() && cells > width))) return false;
  }
  return true;
}

// npos if the quote at `opening` is text.
size_t CellSplitter::find_closing_quote(size_t opening, bool is_all) {
  // What comes before the first tab may be a line of plain text, whose answer must not wait.
  const bool keeps_to_line = !is_strict() && layout_.format == Format::tsv && cells_.empty();
  const size_t reach = is_strict() ? npos : (keeps_to_line ? line_end_ : opening + limits::doubtful_cell_bytes);
  const std::string_view text = text_.substr(0, reach);
  size_t close = text.find('"', opening + 1);
  while (close != npos && text.substr(close).starts_with("\"\"")) close = text.find('"', close + 2);
  if (close == npos) {
    if (is_strict() || (!is_all && text_.size() < reach)) outcome_ = Outcome::open_quote;
    return npos;
  }
  const size_t next = skip_spaces(close + 1);
  if (next < text_.size() && text_[next] != layout_.delimiter && text_[next] != '\n') {
    if (is_strict()) outcome_ = Outcome::stray_quote;
    return npos;
  }
  if (close < line_end_ || is_strict() || layout_.quotes == Quotes::likely || !are_whole_rows(end_of_line(close)))
    return close;
  outcome_ = Outcome::doubtful_quote;
  return npos;
}

CellSplitter::Outcome CellSplitter::take_row(std::string_view& text, bool is_all) {
  text_ = text;
  line_end_ = end_of_line(0);
  outcome_ = Outcome::complete;
  cells_.clear();
  for (size_t end = 0; end <= line_end_ && outcome_ <= Outcome::doubtful_quote; ++end) {
    const size_t begin = end;
    const size_t start = skip_spaces(begin);
    const bool opens = layout_.quotes != Quotes::none && text.substr(start).starts_with('"');
    const size_t close = opens ? find_closing_quote(start, is_all) : npos;
    if (close != npos && close > line_end_) line_end_ = end_of_line(close);
    end = std::min(text.substr(0, line_end_).find(layout_.delimiter, close == npos ? start : close), line_end_);
    cells_.push_back(
        {close == npos ? text.substr(begin, end - begin) : text.substr(start + 1, close - start - 1), close != npos});
  }
  const bool may_be_rows = outcome_ == Outcome::complete && layout_.quotes != Quotes::csv && end_of_line(0) < line_end_;
  if (may_be_rows && are_whole_rows(line_end_)) outcome_ = Outcome::joined_rows;
  // Before a tab, quotes that nothing calls for are part of the label, and so are those round a line of plain text.
  Cell& first = cells_[0];
  if (first.is_quoted && layout_.format == Format::tsv && !is_strict() &&
      (size() == 1 || (!cells_[1].is_quoted && first.text.find_first_of("\",\t") == npos)))
    first = {{first.text.data() - 1, first.text.size() + 2}, false};
  text.remove_prefix(std::min(line_end_ + 1, text.size()));
  return outcome_;
}

void CellSplitter::append_cell(size_t index, std::string& text) const {
  text += trim(cells_[index].is_quoted ? std::string_view(replace_all(whole_cell(index), "\r\n", "\n"))
                                       : cells_[index].text);
}

std::string CellSplitter::whole_cell(size_t index) const {
  const std::string_view cell = cells_[index].text;
  if (cells_[index].is_quoted) return replace_all(cell, "\"\"", "\"");
  return std::string(index + 1 == size() ? cell.substr(0, cell.find_last_not_of('\r') + 1) : cell);
}

}  // namespace dyad
