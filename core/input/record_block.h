#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace dyad {

/// One row of a file, not yet turned into terms. The views point into its block.
struct InputRecord {
  uint64_t line = 0;
  std::string_view label;
  /// Text, or LIBSVM features.
  std::string_view body;
  std::string_view id;
  /// It is the row before again, for another of its labels.
  bool is_copy = false;
  /// Its place from 1 among the rows that its block counts, with or without a label.
  uint64_t row = 0;
  /// Only prediction keeps such lines.
  bool is_blank = false;
};

/// Things met in reading that the user should hear of.
struct ReadCounts {
  struct Lines {
    uint64_t first;
    uint64_t last = 0;
    uint64_t count = 0;
  };

  uint64_t rows = 0;
  uint64_t unlabelled = 0;
  uint64_t multi_labelled = 0;
  uint64_t legacy_lines = 0;
  uint64_t repeated_features = 0;
  uint64_t blank_lines = 0;
  /// By the warning, which is a literal.
  std::map<std::string_view, Lines> notices = {};

  /// A line counts once, however many of its cells give cause.
  void notice(uint64_t line, std::string_view warning, uint64_t count = 1) {
    Lines& lines = notices.try_emplace(warning, Lines{line}).first->second;
    if (std::exchange(lines.last, line) != line) lines.count += count;
  }

  ReadCounts& operator+=(const ReadCounts& other) {
    rows += other.rows;
    unlabelled += other.unlabelled;
    multi_labelled += other.multi_labelled;
    legacy_lines += other.legacy_lines;
    repeated_features += other.repeated_features;
    blank_lines += other.blank_lines;
    for (const auto& [warning, lines] : other.notices) notice(lines.first, warning, lines.count);
    return *this;
  }
};

/// Whole rows of a file. Its buffers are reused from one block to the next.
struct RecordBlock {
  /// Enough to be worth a task, and few enough to stay in the cache.
  static constexpr size_t usual_bytes = size_t{1} << 17;

  struct RowEnd {
    uint64_t line;
    size_t cells;
  };

  /// The cells, trimmed and without their quoting, each followed by a tab.
  std::string text;
  std::vector<size_t> cell_ends;
  std::vector<RowEnd> rows;
  uint64_t first_line = 0;
  /// How far into the file on disk this block reaches.
  uint64_t position = 0;
  /// What records point to that is not in `text`.
  std::deque<std::string> cells;
  std::vector<InputRecord> records;
  ReadCounts counts;

  /// Calls `visit(line, cells)` on each row.
  template <class Visit>
  void for_each_row(const Visit& visit) const {
    std::vector<std::string_view> row_cells;
    size_t next = 0;
    for (const RowEnd& row : rows) {
      for (row_cells.clear(); next < row.cells; ++next) {
        const size_t start = next == 0 ? 0 : cell_ends[next - 1] + 1;
        row_cells.emplace_back(&text[start], cell_ends[next] - start);
      }
      visit(row.line, row_cells);
    }
  }

  void end_cell() {
    cell_ends.push_back(text.size());
    text += '\t';
  }

  void end_row(uint64_t line) {
    if (rows.empty()) first_line = line;
    rows.push_back({line, cell_ends.size()});
  }
};

}  // namespace dyad
