#include "cli/table_output.h"

#include <filesystem>

#include "cli/workbook_output.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/base/unicode.h"
#include "core/workbook/number_format.h"

namespace dyad::cli {
namespace {

std::string ending_of(const std::string& path) {
  std::string ending = ascii_lower(std::filesystem::path(path).extension().native());
  if (ending != ".xlsx" && ending != ".csv" && ending != ".tsv")
    fail("{}: the name of the annotated table must end in .xlsx, .csv or .tsv", path);
  return ending;
}

/// Such as -1.234,50 € or a lone dash, which no spreadsheet runs, and which an apostrophe would spoil for sums.
bool is_signed_amount(std::string_view text) {
  if (!text.starts_with('+') && !text.starts_with('-')) return false;
  std::string amount(text.substr(1));
  for (const char* sign : {"€", "£", "¥", "\u00A0", "\u202F"}) amount = replace_all(amount, sign, "");
  return amount.find_first_not_of("0123456789.,' %$") == std::string::npos;
}

void spell_cells(Sheet& sheet) {
  const std::vector<NumberFormat> formats(sheet.formats.begin(), sheet.formats.end());
  for (SheetRow& row : sheet.rows) {
    for (SheetCell& cell : row.cells) {
      if (cell.kind == CellKind::number && !cell.text.empty()) {
        cell.text = formats[cell.format].show_unrounded(cell.number);
      } else if (!is_signed_amount(cell.text)) {
        cell.text = with_formula_guard(cell.text);
      }
    }
  }
}

bool needs_quotes(const SheetCell& cell, char delimiter) {
  return cell.kind == CellKind::quoted_text || trim(cell.text).starts_with('"') ||
         cell.text.find_first_of(std::string{delimiter, '\r', '\n'}) != std::string::npos;
}

std::string text_of(Sheet sheet, char delimiter) {
  spell_cells(sheet);
  const auto has_quoted_cell = [&](const SheetRow& row) {
    return std::ranges::any_of(row.cells, [&](const SheetCell& cell) { return needs_quotes(cell, delimiter); });
  };
  // Between tabs a quote inside a cell may stay bare, as long as no cell at all is quoted.
  const bool quotes_any = delimiter != '\t' || std::ranges::any_of(sheet.rows, has_quoted_cell);
  std::string text;
  for (const SheetRow& row : sheet.rows) {
    uint32_t column = 0;
    for (const SheetCell& cell : row.cells) {
      text.append(cell.column - column, delimiter);
      column = cell.column;
      const bool is_quoted = needs_quotes(cell, delimiter) || (quotes_any && cell.text.find('"') != std::string::npos);
      text += is_quoted ? in_quotes(cell.text) : cell.text;
    }
    text += sheet.has_returns ? "\r\n" : "\n";
  }
  // Excel takes a file without the mark to be in a local encoding.
  const bool needs_mark = !sheet.is_unmarked_utf8 && (sheet.name.empty() || !is_ascii(text));
  return text.insert(0, needs_mark ? byte_order_mark : "");
}

}  // namespace

TableOutput::TableOutput(const std::string& path) : path_(path), ending_(ending_of(path)), file_(path) {}

void TableOutput::write(OutputTable table, char csv_delimiter) {
  file_.write(ending_ == ".xlsx" ? workbook_of(table, path_)
                                 : text_of(std::move(table.sheet), ending_ == ".tsv" ? '\t' : csv_delimiter));
  file_.commit();
}

}  // namespace dyad::cli
