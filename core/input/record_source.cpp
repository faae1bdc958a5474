#include "core/input/record_source.h"

#include <algorithm>
#include <span>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/cells.h"
#include "core/input/libsvm.h"

namespace dyad {
namespace {

constexpr size_t block_bytes = size_t{1} << 17;

uint64_t count_lines(std::string_view text) { return std::count(text.begin(), text.end(), '\n'); }

bool is_quoted(std::string_view cell) { return cell.size() >= 2 && cell.front() == '"' && cell.back() == '"'; }

size_t filled_width(const CellSplitter& cells) {
  size_t width = cells.size();
  while (width > 0 && cells.is_empty(width - 1)) --width;
  return width;
}

bool repeats_header(const CellSplitter& cells, const Layout& layout, std::string_view label) {
  if (!layout.label_column || label != layout.columns[*layout.label_column]) return false;
  const size_t column = layout.text_columns[0];
  return column < cells.size() && cells.cell(column) == layout.columns[column];
}

}  // namespace

ReadCounts& ReadCounts::operator+=(const ReadCounts& other) {
  rows += other.rows;
  unlabelled += other.unlabelled;
  multi_labelled += other.multi_labelled;
  legacy_lines += other.legacy_lines;
  repeated_features += other.repeated_features;
  return *this;
}

RecordSource::RecordSource(ReadRequest request) : request_(std::move(request)), text_(request_.path) {
  const size_t length = buffer_whole_rows();
  layout_ = detect_layout(std::string_view(pending_).substr(0, length), name(), request_);
  next_line_ += count_lines(std::string_view(pending_).substr(0, layout_.header_bytes));
  pending_.erase(0, layout_.header_bytes);
}

size_t RecordSource::whole_rows_length() const {
  if (at_end_) return pending_.size();
  const size_t lines_length = pending_.rfind('\n') + 1;
  if (layout_.format != Format::table) return lines_length;
  CellSplitter cells(layout_.delimiter);
  std::string_view rest(pending_.data(), lines_length);
  while (!rest.empty() && cells.take_row(rest) != CellSplitter::Outcome::open_quote) {
  }
  return lines_length - rest.size();
}

size_t RecordSource::buffer_whole_rows() {
  // Doubling keeps a very long row from being scanned again for each piece of it.
  for (size_t wanted = is_live() ? 0 : block_bytes;; wanted = is_live() ? pending_.size() + 1 : 2 * pending_.size()) {
    while (!at_end_ && pending_.size() < std::min(wanted, longest_row_bytes + 1)) at_end_ = !text_.append_to(pending_);
    const size_t length = whole_rows_length();
    if (length > 0 || at_end_) return length;
    if (pending_.size() > longest_row_bytes) {
      fail_at(name(), next_line_, "the row is longer than {}{}", format_bytes(longest_row_bytes),
              layout_.format == Format::table ? "; is a quote left open?" : "");
    }
  }
}

bool RecordSource::next_block(RecordBlock& block) {
  const size_t length = buffer_whole_rows();
  block.text.assign(pending_, 0, length);
  block.first_line = next_line_;
  block.position = text_.bytes().position();
  pending_.erase(0, length);
  next_line_ += count_lines(block.text);
  return length > 0;
}

void RecordSource::split(RecordBlock& block) const {
  block.records.clear();
  block.counts = {};
  block.counts.legacy_lines = repair_legacy_lines(block.text);
  if (layout_.format == Format::table) {
    split_table(block);
  } else {
    split_lines(block);
  }
}

void RecordSource::split_lines(RecordBlock& block) const {
  const bool predicting = request_.purpose == Purpose::predict;
  std::string_view rest = block.text;
  for (uint64_t number = block.first_line; !rest.empty(); ++number) {
    std::string_view line = take_until(rest, '\n');
    // Files that were joined with cat keep their byte-order marks.
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
    const std::string_view content = trim(line);
    if (!predicting && (content.empty() || content == "\x1a")) continue;
    if (layout_.format == Format::libsvm) {
      const LibsvmLine parts = split_libsvm_line(content);
      if (!content.starts_with('#')) add_record({number, parts.labels, parts.features, {}}, block);
    } else if (line.find('\t') != std::string_view::npos) {
      const std::string_view label = trim(take_until(line, '\t'));
      // Some programs quote every cell. A quote round the label alone is part of it.
      const bool is_all_quoted = is_quoted(label) && is_quoted(trim(line));
      add_record({number, is_all_quoted ? trim(label.substr(1, label.size() - 2)) : label, trim(line), {}}, block);
    } else if (predicting) {
      add_record({number, {}, content, {}}, block);
    } else {
      fail_at(name(), number, "expected label<TAB>text, but there is no tab in {}", excerpt(content));
    }
  }
}

void RecordSource::split_table(RecordBlock& block) const {
  // The records point into this buffer, so it must not grow: each part of a row fits in the row's own length.
  block.cells.clear();
  block.cells.reserve((2 + layout_.text_columns.size()) * (block.text.size() + 1));
  CellSplitter cells(layout_.delimiter);
  const auto copy = [&](std::span<const size_t> columns) {
    const size_t start = block.cells.size();
    for (const size_t column : columns) {
      if (block.cells.size() > start) block.cells += '\n';
      if (column < cells.size()) cells.append_cell(column, block.cells);
    }
    return std::string_view(block.cells).substr(start);
  };
  const auto copy_optional = [&](const std::optional<size_t>& column) {
    return column ? copy({&*column, 1}) : std::string_view();
  };
  uint64_t next = block.first_line;
  for (std::string_view rest = block.text; !rest.empty();) {
    const std::string_view before = rest;
    const uint64_t line = next;
    const CellSplitter::Outcome outcome = cells.take_row(rest);
    if (outcome == CellSplitter::Outcome::open_quote) fail_at(name(), line, "a quote opens here and never closes");
    if (outcome == CellSplitter::Outcome::stray_quote) {
      fail_at(name(), line, "text follows a closing quote; inside a quoted cell, write a quote as \"\"");
    }
    next += count_lines(before.substr(0, before.size() - rest.size()));
    const size_t width = filled_width(cells);
    if (width > layout_.columns.size()) {
      fail_at(name(), line, "the row has {} cells but the header has {}; a cell that holds the separator needs quotes",
              width, layout_.columns.size());
    }
    if (width == 0 && request_.purpose != Purpose::predict) continue;
    const InputRecord record{line, copy_optional(layout_.label_column), copy(layout_.text_columns),
                             copy_optional(layout_.id_column)};
    if (!repeats_header(cells, layout_, record.label)) add_record(record, block);
  }
}

void RecordSource::add_record(InputRecord record, RecordBlock& block) const {
  ++block.counts.rows;
  if (request_.purpose == Purpose::predict) return block.records.push_back(record);
  std::string_view more_labels;
  if (layout_.format == Format::libsvm) {
    more_labels = record.label;
    record.label = take_libsvm_label(more_labels);
  }
  if (record.label.empty()) {
    ++block.counts.unlabelled;
    return;
  }
  block.records.push_back(record);
  if ((record.label = take_libsvm_label(more_labels)).empty()) return;
  ++block.counts.multi_labelled;
  const std::string& policy = request_.layout.text("multi_label");
  if (policy == "error") fail_at(name(), record.line, "the row has several labels");
  for (; policy == "each" && !record.label.empty(); record.label = take_libsvm_label(more_labels)) {
    block.records.push_back(record);
  }
}

std::vector<std::string> RecordSource::finish(const ReadCounts& counts) const {
  const uint64_t declared = layout_.declared_rows.value_or(counts.rows);
  // In prediction blank lines are rows too, so there may be more.
  if (declared > counts.rows || (declared < counts.rows && request_.purpose != Purpose::predict)) {
    fail_at(name(), 1, "the header says {}, but the file has {}", count_of(declared, "row"),
            count_of(counts.rows, "row"));
  }
  if (request_.purpose != Purpose::predict && counts.rows == counts.unlabelled) {
    fail("{}: {}", name(), counts.rows == 0 ? "the file has no rows" : "no row has a label");
  }
  std::vector<std::string> warnings;
  const auto warn = [&](uint64_t count, std::string_view noun, std::string_view what) {
    if (count > 0) warnings.push_back(fmt::format("{}: {} {}", name(), count_of(count, noun), what));
  };
  const bool keeps_each = request_.layout.text("multi_label") == "each";
  warn(layout_.title_lines, "line", "above the header skipped");
  warn(counts.unlabelled, "row", "without a label skipped");
  warn(counts.multi_labelled, "row",
       keeps_each ? "with several labels taken once for each (see --multi-label)"
                  : "with several labels given the first");
  warn(counts.legacy_lines, "line", "not in UTF-8 read as Windows-1252");
  warn(counts.repeated_features, "feature", "repeated within a row added up");
  return warnings;
}

}  // namespace dyad
