#include "core/input/cells.h"

#include "core/base/strings.h"

namespace dyad {
namespace {

constexpr size_t npos = std::string_view::npos;

size_t closing_quote(std::string_view text, size_t opening) {
  size_t quote = text.find('"', opening + 1);
  while (quote != npos && quote + 1 < text.size() && text[quote + 1] == '"') quote = text.find('"', quote + 2);
  return quote;
}

}  // namespace

size_t CellSplitter::skip_spaces(std::string_view text, size_t position) const {
  while (position < text.size() && is_blank(text[position]) && text[position] != '\n' && text[position] != delimiter_) {
    ++position;
  }
  return position;
}

// Leaves `position` at the delimiter or the line end that follows the cell.
CellSplitter::Outcome CellSplitter::take_cell(std::string_view text, size_t& position) {
  const auto ends_cell = [&](size_t at) { return at >= text.size() || text[at] == delimiter_ || text[at] == '\n'; };
  const size_t start = skip_spaces(text, position);
  Outcome outcome = Outcome::complete;
  position = start;
  if (start < text.size() && text[start] == '"') {
    // Many programs write tabs with no quoting at all, so there a quote is text unless it closes on its line.
    const bool lenient = delimiter_ == '\t';
    const size_t close = closing_quote(lenient ? text.substr(0, text.find('\n', start)) : text, start);
    if (close == npos && !lenient) return Outcome::open_quote;
    if (close != npos && ends_cell(skip_spaces(text, close + 1))) {
      cells_.push_back({text.substr(start + 1, close - start - 1), true});
      position = skip_spaces(text, close + 1);
      return outcome;
    }
    if (!lenient) {
      outcome = Outcome::stray_quote;
      position = close;
    }
  }
  while (!ends_cell(position)) ++position;
  cells_.push_back({text.substr(start, position - start), false});
  return outcome;
}

CellSplitter::Outcome CellSplitter::take_row(std::string_view& text) {
  cells_.clear();
  Outcome outcome = Outcome::complete;
  size_t position = 0;
  do {
    const Outcome of_cell = take_cell(text, position);
    if (of_cell == Outcome::open_quote) return of_cell;
    if (of_cell == Outcome::stray_quote) outcome = of_cell;
  } while (position < text.size() && text[position++] == delimiter_);
  text.remove_prefix(position);
  return outcome;
}

std::string_view CellSplitter::cell(size_t index, std::string& storage) const {
  const std::string_view text = trim(cells_[index].text);
  if (!cells_[index].quoted) return text;
  const size_t start = storage.size();
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' && at + 1 < text.size() && text[at + 1] == '\n') continue;
    storage += text[at];
    if (text[at] == '"') ++at;
  }
  return std::string_view(storage).substr(start);
}

std::string CellSplitter::cell(size_t index) const {
  std::string storage;
  return std::string(cell(index, storage));
}

bool CellSplitter::is_empty(size_t index) const { return trim(cells_[index].text).empty(); }

std::string quote_cell(std::string_view text) {
  if (text.find_first_of("=+-@") == 0 && !parse_number<double>(text)) return quote_cell(std::string("'").append(text));
  if (text.find_first_of(",;\"\t\r\n") == npos) return std::string(text);
  return '"' + replace_all(text, "\"", "\"\"") + '"';
}

}  // namespace dyad
