#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dyad {

using Cells = std::vector<std::string>;

/// Cells that are written in one markup language already; the header is the first row.
struct Table {
  std::vector<Cells> rows;
  /// The columns of figures, which are set to the right.
  size_t first_figure;
  size_t end_of_figures;
  /// Plain text.
  Cells notes = {};

  bool is_figure(size_t column) const { return column >= first_figure && column < end_of_figures; }
};

/// How one markup language writes things.
struct Markup {
  std::string (*escape)(std::string_view);
  const char* plus_minus;
  const char* bold_start;
  const char* bold_end;
  std::string (*render)(Table);
};

/// Aligned, so that it reads well in a terminal too.
extern const Markup markdown;
/// A tabular for the booktabs package, to \input inside a table of one's own.
extern const Markup latex;
extern const Markup html;

}  // namespace dyad
