#include "core/input/file_source.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/limits.h"

namespace dyad {

using Outcome = CellSplitter::Outcome;

FileSource::FileSource(const ReadRequest& request, std::unique_ptr<ByteSource> bytes)
    : request_(request),
      text_(std::move(bytes), request.layout.text("encoding")),
      size_(text_.bytes().file().file_size()) {
  // A pipe that pauses for longer may be waiting for an answer, so it is judged by what it has sent.
  constexpr int pause_milliseconds = 200;
  while (!has_whole_head_ &&
         (!request.is_live(size_) || head_.empty() || text_.bytes().file().is_ready(pause_milliseconds)))
    read_lines();
  layout_ = detect_layout(head_, name(), request);
  if (!request.layout.text("sheet").empty())
    layout_.warnings.emplace_back("--sheet does nothing, as this is no workbook");
  taken_ = layout_.header_bytes;
  next_line_ += layout_.header_lines;
}

void FileSource::read_lines() {
  const size_t start = pending_.size();
  at_end_ = !text_.append_to(pending_);
  if (request_.keeps_table) kept_.append(pending_, start);
  if (has_whole_head_) return;
  const std::optional<size_t> length = head_length(head_.append(pending_, start));
  head_.resize(length.value_or(head_.size()));
  has_whole_head_ = length || at_end_;
}

void FileSource::read_more() {
  pending_.erase(0, std::exchange(taken_, 0));
  if (pending_.size() > limits::row_bytes)
    fail_at(name(), next_line_, "the row is longer than {}; is a quote left open?", format_bytes(limits::row_bytes));
  const bool had_whole_head = has_whole_head_;
  // Doubling keeps a very long row from being scanned again for each piece of it.
  const size_t wanted = std::clamp(2 * pending_.size(), RecordBlock::usual_bytes, limits::row_bytes + 1);
  do {
    read_lines();
  } while (!at_end_ && pending_.size() < wanted && (!request_.is_live(size_) || text_.bytes().file().is_ready(0)));
  if (had_whole_head || !has_whole_head_) return;
  const Layout sure = detect_layout(head_, name(), request_);
  if (sure.header_bytes != layout_.header_bytes ||
      sure.describe(request_.purpose) != layout_.describe(request_.purpose)) {
    fail(
        "{}: its first lines were answered before the next showed it to be {}; say what it is with --format or "
        "--header",
        name(), sure.describe(request_.purpose));
  }
}

void FileSource::check(Outcome outcome, RecordBlock& block) const {
  if (outcome == Outcome::open_quote)
    fail_at(name(), next_line_, "a quote opens here and never closes; if quotes are text, give --quotes none");
  if (outcome == Outcome::stray_quote)
    fail_at(name(), next_line_,
            "text follows a closing quote; inside a quoted cell write a quote as \"\", or give --quotes none");
  if (outcome == Outcome::joined_rows)
    block.counts.notice(next_line_, "quotes joined several lines into one row; if each is a row, give --quotes none");
  if (outcome != Outcome::doubtful_quote) return;
  if (layout_.quotes == Quotes::unsure)
    fail_at(name(), next_line_,
            "a quote is text here, or opens a cell of several lines; give --quotes none or --quotes csv");
  block.counts.notice(next_line_, "a quote was taken as text; if it opens a cell of several lines, give --quotes csv");
}

void FileSource::fill(RecordBlock& block) {
  CellSplitter splitter(layout_);
  while (block.text.size() < 2 * RecordBlock::usual_bytes && block.rows.size() < request_.block_rows) {
    const std::string_view unread = std::string_view(pending_).substr(taken_);
    std::string_view rest = unread;
    const Outcome outcome = unread.empty() ? Outcome::open_quote : splitter.take_row(rest, at_end_);
    // The rows so far go ahead of any wait or error.
    if ((outcome > Outcome::joined_rows && !block.rows.empty()) || (unread.empty() && at_end_)) break;
    if (outcome == Outcome::open_quote && !at_end_) {
      read_more();
      continue;
    }
    check(outcome, block);
    for (size_t index = 0; index < splitter.size(); ++index) {
      const size_t start = block.text.size();
      splitter.append_cell(index, block.text);
      if (!splitter.is_quoted(index) && block.text.find('\r', start) != std::string::npos)
        block.counts.notice(next_line_, "a carriage return was taken as a space; does the file mix line ends?");
      block.end_cell();
    }
    block.end_row(next_line_);
    const std::string_view row = unread.substr(0, unread.size() - rest.size());
    taken_ += row.size();
    next_line_ += count_lines(row);
  }
  block.position = text_.bytes().position();
  block.counts.legacy_lines = text_.legacy_lines() - std::exchange(legacy_lines_, text_.legacy_lines());
}

Sheet FileSource::take_table() {
  const std::string text = std::exchange(kept_, {});
  Sheet sheet;
  sheet.has_returns = text.substr(0, text.find('\n')).ends_with('\r');
  sheet.is_unmarked_utf8 = text_.is_unmarked_utf8();
  uint64_t line = 1;
  const auto add_rows = [&](std::string_view rest, const Layout& layout) {
    for (CellSplitter splitter(layout); !rest.empty();) {
      const std::string_view unread = rest;
      splitter.take_row(rest, true);
      SheetRow& row = sheet.rows.emplace_back(SheetRow{line});
      for (uint32_t column = 0; column < splitter.size(); ++column)
        row.cells.push_back(
            {column, splitter.whole_cell(column), splitter.is_quoted(column) ? CellKind::quoted_text : CellKind::text});
      line += count_lines(unread.substr(0, unread.size() - rest.size()));
    }
  };
  // A title may have a stray quote.
  Layout of_titles = layout_;
  if (layout_.quotes != Quotes::none) of_titles.quotes = Quotes::likely;
  add_rows(std::string_view(text).substr(0, layout_.header_bytes), of_titles);
  add_rows(std::string_view(text).substr(layout_.header_bytes), layout_);
  return sheet;
}

}  // namespace dyad
