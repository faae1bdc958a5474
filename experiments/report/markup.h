#pragma once

#include <algorithm>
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
  /// Whether the first column names groups of rows. If it does not, the last so many rows sum up the others.
  bool is_grouped = true;
  size_t summing_rows = 0;

  bool is_figure(size_t column) const { return column >= first_figure && column < end_of_figures; }
};

/// A data set or a method, as tables call it.
struct Name {
  std::string text;
  /// If it is not empty, LaTeX tables take it as it is, in place of the first `replaced` bytes of the text.
  std::string latex = {};
  size_t replaced = std::string::npos;

  Name followed_by(std::string_view more) const {
    return {text + std::string(more), latex, std::min(replaced, text.size())};
  }
};

/// How one markup language writes things.
struct Markup {
  std::string (*escape)(std::string_view);
  const char* plus_minus;
  const char* bold_start;
  const char* bold_end;
  const char* dagger;
  std::string (*render)(Table);
  bool takes_raw_latex = false;

  std::string write(const Name& name) const;
};

/// Aligned, so that it reads well in a terminal too.
extern const Markup markdown;
/// A tabular for the booktabs package, to \input inside a table of one's own.
extern const Markup latex;
extern const Markup html;

}  // namespace dyad
