#include "core/input/file_source.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/cells.h"
#include "core/input/limits.h"

namespace dyad {
namespace {

uint64_t count_lines(std::string_view text) { return std::count(text.begin(), text.end(), '\n'); }

}  // namespace

FileSource::FileSource(const ReadRequest& request) : text_(request.path), is_live_(request.is_live(size())) {
  const size_t length = buffer_whole_rows();
  layout_ = detect_layout(std::string_view(pending_).substr(0, length), name(), request);
  next_line_ += count_lines(std::string_view(pending_).substr(0, layout_.header_bytes));
  pending_.erase(0, layout_.header_bytes);
}

size_t FileSource::whole_rows_length() const {
  if (at_end_) return pending_.size();
  const size_t lines_length = pending_.rfind('\n') + 1;
  if (layout_.format != Format::table) return lines_length;
  CellSplitter cells(layout_.delimiter);
  std::string_view rest(pending_.data(), lines_length);
  while (!rest.empty() && cells.take_row(rest) != CellSplitter::Outcome::open_quote) {
  }
  return lines_length - rest.size();
}

size_t FileSource::buffer_whole_rows() {
  // Doubling keeps a very long row from being scanned again for each piece of it.
  for (size_t wanted = is_live_ ? 0 : RecordBlock::usual_bytes;;
       wanted = is_live_ ? pending_.size() + 1 : 2 * pending_.size()) {
    while (!at_end_ && pending_.size() < std::min(wanted, limits::row_bytes + 1)) at_end_ = !text_.append_to(pending_);
    const size_t length = whole_rows_length();
    if (length > 0 || at_end_) return length;
    if (pending_.size() > limits::row_bytes) {
      fail_at(name(), next_line_, "the row is longer than {}{}", format_bytes(limits::row_bytes),
              layout_.format == Format::table ? "; is a quote left open?" : "");
    }
  }
}

bool FileSource::next_block(RecordBlock& block) {
  const size_t length = buffer_whole_rows();
  block.text.assign(pending_, 0, length);
  block.first_line = next_line_;
  block.position = text_.bytes().position();
  pending_.erase(0, length);
  next_line_ += count_lines(block.text);
  return length > 0;
}

void FileSource::for_each_row(RecordBlock& block, const Visit& visit) const {
  if (layout_.has_cells()) return for_each_table_row(block, visit);
  std::string_view rest = block.text;
  for (uint64_t line = block.first_line; !rest.empty(); ++line) {
    // Files that were joined with cat keep their byte-order marks.
    const std::string_view text = without_byte_order_mark(take_until(rest, '\n'));
    visit(line, {&text, 1});
  }
}

void FileSource::for_each_table_row(RecordBlock& block, const Visit& visit) const {
  CellSplitter splitter(layout_.delimiter);
  std::vector<std::string_view> cells;
  uint64_t line = block.first_line;
  for (std::string_view rest = block.text; !rest.empty();) {
    const std::string_view before = rest;
    const CellSplitter::Outcome outcome = splitter.take_row(rest);
    if (outcome == CellSplitter::Outcome::open_quote) fail_at(name(), line, "a quote opens here and never closes");
    if (outcome == CellSplitter::Outcome::stray_quote)
      fail_at(name(), line, "text follows a closing quote; inside a quoted cell, write a quote as \"\"");
    cells.clear();
    for (size_t index = 0; index < splitter.size(); ++index) cells.push_back(splitter.cell(index, block.cells));
    visit(line, cells);
    line += count_lines(before.substr(0, before.size() - rest.size()));
  }
}

}  // namespace dyad
