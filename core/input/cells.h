#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/input/layout.h"

namespace dyad {

/// Splits rows into cells: RFC 4180, with blanks allowed round a quoted cell, as far as the layout's Quotes say.
class CellSplitter {
 public:
  enum class Outcome {
    complete,
    joined_rows,     ///< complete, but quotes joined lines that are each a whole row
    doubtful_quote,  ///< it may open a cell of several lines, but each is a whole row; it was taken as text
    stray_quote,     ///< text follows a closing quote
    open_quote,      ///< the text ends inside a quoted cell
  };

  explicit CellSplitter(const Layout& layout) : layout_(layout) {}

  /// Removes one row from `text`, which holds whole lines. `is_all` if no more will follow.
  Outcome take_row(std::string_view& text, bool is_all);

  size_t size() const { return cells_.size(); }
  bool is_quoted(size_t index) const { return cells_[index].is_quoted; }
  /// Appends the cell's content, trimmed and without its quoting.
  void append_cell(size_t index, std::string& text) const;
  /// The same with the blanks round it.
  std::string whole_cell(size_t index) const;

 private:
  struct Cell {
    std::string_view text;
    bool is_quoted;
  };

  bool is_strict() const { return layout_.quotes == Quotes::csv || layout_.quotes == Quotes::usual; }
  size_t skip_spaces(size_t position) const;
  size_t end_of_line(size_t position) const { return std::min(text_.find('\n', position), text_.size()); }
  bool are_whole_rows(size_t end) const;
  size_t find_closing_quote(size_t opening, bool is_all);

  const Layout& layout_;
  std::string_view text_;
  size_t line_end_ = 0;
  Outcome outcome_ = Outcome::complete;
  std::vector<Cell> cells_;
};

}  // namespace dyad
