#pragma once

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
  table,  ///< a header that names the columns
  fasttext,
  json_lines,
  folder,  ///< see FolderSource
};

inline constexpr std::string_view fasttext_prefix = "__label__";

/// What the first lines of a file say about the rest.
struct Layout {
  Format format = Format::tsv;
  /// The bytes before the first row: a header, and any title above it.
  size_t header_bytes = 0;
  size_t title_lines = 0;
  /// The row count in an Extreme Classification Repository header.
  std::optional<uint64_t> declared_rows = {};

  char delimiter = '\t';
  std::vector<std::string> columns = {};
  std::optional<size_t> label_column = {};
  std::optional<size_t> id_column = {};
  std::vector<size_t> text_columns = {};

  Content content() const { return format == Format::libsvm ? Content::vectors : Content::text; }
  bool has_cells() const { return format == Format::table || format == Format::folder; }
  std::string label_column_name() const;
  std::string text_column_names() const;
  std::string describe() const;
};

/// `head` holds whole lines. A doubt is an error that says which option settles it.
Layout detect_layout(std::string_view head, const std::string& file, const ReadRequest& request);

Layout folder_layout(const ReadRequest& request);

}  // namespace dyad
