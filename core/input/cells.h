#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dyad {

/// Splits the rows of a table: RFC 4180, with blanks allowed round a quoted cell.
class CellSplitter {
 public:
  enum class Outcome {
    complete,
    open_quote,   ///< the text ends inside a quoted cell
    stray_quote,  ///< text follows a closing quote, so where the cell ends is in doubt
  };

  explicit CellSplitter(char delimiter) : delimiter_(delimiter) {}

  /// Removes one row from `text`, unless the outcome is open_quote.
  Outcome take_row(std::string_view& text);

  size_t size() const { return cells_.size(); }

  /// The cell's content, trimmed. If it has quoting to undo, it is appended to `storage`.
  std::string_view cell(size_t index, std::string& storage) const;
  std::string cell(size_t index) const;
  bool is_empty(size_t index) const;

 private:
  struct Cell {
    std::string_view text;
    bool quoted;
  };

  Outcome take_cell(std::string_view text, size_t& position);
  size_t skip_spaces(std::string_view text, size_t position) const;

  char delimiter_;
  std::vector<Cell> cells_;
};

/// The cell as CSV wants it: in quotes if it needs them, and after an apostrophe if a spreadsheet would run it.
std::string quote_cell(std::string_view text);

}  // namespace dyad
