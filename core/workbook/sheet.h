#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dyad {

enum class CellKind : uint8_t {
  text,
  quoted_text,  ///< of a text file, where it stood in quotes
  number,       ///< dates and times too
  truth,
  error,  ///< such as #N/A
};

struct SheetCell {
  /// From 0.
  uint32_t column = 0;
  /// What the sheet shows.
  std::string text;
  CellKind kind = CellKind::text;
  /// A date counts the days from 1900.
  double number = 0;
  /// A place in Sheet::formats.
  uint32_t format = 0;
  /// It repeats a cell above, which is merged over both rows.
  bool is_echo = false;
};

struct SheetRow {
  /// From 1: the row of a sheet, or the line of a text file on which it begins.
  uint64_t line = 0;
  /// In the order of their columns; empty ones may be left out.
  std::vector<SheetCell> cells = {};
};

/// A table as its owner has it, with its titles and its empty rows.
struct Sheet {
  /// Empty for a text file.
  std::string name;
  std::vector<SheetRow> rows = {};
  size_t width = 0;
  /// Number formats, as a spreadsheet spells them.
  std::vector<std::string> formats = {"General"};
  /// How a text file was saved.
  bool has_returns = false;
  bool is_unmarked_utf8 = false;
};

/// The size of a sheet in the xlsx format.
inline constexpr uint64_t most_sheet_rows = uint64_t{1} << 20;
inline constexpr uint32_t most_sheet_columns = uint32_t{1} << 14;

}  // namespace dyad
