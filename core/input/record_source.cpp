#include "core/input/record_source.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/cells.h"
#include "core/input/limits.h"
#include "core/input/record_splitter.h"

namespace dyad {
namespace {

constexpr size_t block_bytes = size_t{1} << 17;

uint64_t count_lines(std::string_view text) { return std::count(text.begin(), text.end(), '\n'); }

}  // namespace

RecordSource::RecordSource(ReadRequest request) : request_(std::move(request)) {
  if (std::error_code no_folder; std::filesystem::is_directory(request_.path, no_folder)) {
    layout_ = folder_layout(request_);
    folder_.emplace(request_.path);
    return;
  }
  text_.emplace(request_.path);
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
    while (!at_end_ && pending_.size() < std::min(wanted, limits::row_bytes + 1))
      at_end_ = !(text_ ? text_->append_to(pending_) : folder_->append_to(pending_));
    const size_t length = whole_rows_length();
    if (length > 0 || at_end_) return length;
    if (pending_.size() > limits::row_bytes) {
      fail_at(name(), next_line_, "the row is longer than {}{}", format_bytes(limits::row_bytes),
              layout_.format == Format::table ? "; is a quote left open?" : "");
    }
  }
}

bool RecordSource::next_block(RecordBlock& block) {
  const size_t length = buffer_whole_rows();
  block.text.assign(pending_, 0, length);
  block.first_line = next_line_;
  block.position = text_ ? text_->bytes().position() : folder_->files_read();
  pending_.erase(0, length);
  next_line_ += count_lines(block.text);
  return length > 0;
}

void RecordSource::split(RecordBlock& block) const { split_records(layout_, request_, name(), block); }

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
