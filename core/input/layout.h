#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/input/read_options.h"

namespace dyad {

enum class Format {
  libsvm,
  tsv,    ///< label<TAB>text, with no header
  table,  ///< columns, with or without a header
  fasttext,
  json_lines,
  lines,
  folder,  ///< see FolderSource
};

/// What a quote at the start of a cell means. Many programs write tabs with no quoting, so there it is text unless it
/// closes as in CSV. If it closes on a later line, and each line is a whole row too, the last four warn or stop.
enum class Quotes {
  none,
  csv,
  usual,     ///< as csv, but nobody said so
  likely,    ///< they are one cell, with a warning
  unsure,    ///< an error
  unlikely,  ///< they are rows, with a warning
};

inline constexpr std::string_view fasttext_prefix = "__label__";

/// What the first lines of a file say about the rest.
struct Layout {
  Format format = Format::tsv;
  /// A newline if each line is one cell.
  char delimiter = '\n';
  Quotes quotes = Quotes::none;
  /// The bytes before the first row: a header, and any title above it.
  size_t header_bytes = 0;
  size_t title_lines = 0;
  std::vector<std::string> columns = {};
  std::optional<size_t> label_column = {};
  std::optional<size_t> id_column = {};
  std::vector<size_t> text_columns = {};
  /// The row count in an Extreme Classification Repository header.
  std::optional<uint64_t> declared_rows = {};
  /// The lines that `header_bytes` reach into.
  uint64_t header_lines = 0;
  /// Its name, if the file is a workbook.
  std::string sheet = {};
  std::vector<std::string> warnings = {};

  Content content() const { return format == Format::libsvm ? Content::vectors : Content::text; }
  std::string label_column_name() const;
  std::string text_column_names() const;
  std::string describe(Purpose purpose) const;
};

template <class Lines, class Test>
bool holds_for_most(const Lines& lines, const Test& test) {
  return 2 * std::count_if(lines.begin(), lines.end(), test) > std::ssize(lines);
}

/// The length of a file's head, which alone decides its layout, or nothing if `start` does not yet hold all of it.
std::optional<size_t> head_length(std::string_view start);

/// Where two readings are plausible it throws, and names the option that settles it.
Layout detect_layout(std::string_view head, const std::string& file, const ReadRequest& request);

}  // namespace dyad
