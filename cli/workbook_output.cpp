#include "cli/workbook_output.h"

#include <xlsxwriter.h>

#include <memory>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/workbook/escapes.h"
#include "experiments/process/temporary_folder.h"

namespace dyad::cli {
namespace {

/// In characters. A filter's button takes about three.
constexpr size_t narrowest_column = 8;
constexpr size_t widest_column = 50;
constexpr size_t column_margin = 3;

std::vector<size_t> column_widths(const OutputTable& table) {
  constexpr size_t sampled_rows = 1000;
  std::vector<size_t> widths(table.sheet.width, narrowest_column);
  for (size_t row = table.header; row < std::min(table.sheet.rows.size(), table.header + sampled_rows); ++row) {
    for (const SheetCell& cell : table.sheet.rows[row].cells) {
      if (cell.column < widths.size())
        widths[cell.column] = std::clamp(cell.text.size() + column_margin, widths[cell.column], widest_column);
    }
  }
  return widths;
}

lxw_error write_cell(lxw_worksheet* sheet, lxw_row_t row, const SheetCell& cell, lxw_format* format) {
  if (cell.text.empty()) return worksheet_write_blank(sheet, row, cell.column, format);
  if (cell.kind == CellKind::number) return worksheet_write_number(sheet, row, cell.column, cell.number, format);
  if (cell.kind == CellKind::truth)
    return worksheet_write_boolean(sheet, row, cell.column, cell.number != 0 ? 1 : 0, format);
  return worksheet_write_string(sheet, row, cell.column, with_workbook_escapes(cell.text).c_str(), format);
}

}  // namespace

std::string workbook_of(const OutputTable& table, const std::string& path) {
  const std::vector<SheetRow>& rows = table.sheet.rows;
  const auto is_too_wide = [](const SheetRow& row) {
    return !row.cells.empty() && row.cells.back().column >= most_sheet_columns;
  };
  if (rows.size() > most_sheet_rows || std::ranges::any_of(rows, is_too_wide)) {
    fail("{}: a sheet holds {} and {}; write CSV instead", path, count_of(most_sheet_rows, "row"),
         count_of(most_sheet_columns, "column"));
  }
  // libxlsxwriter writes only to a named file.
  const TemporaryFolder folder;
  const std::string made = folder.path() / "made.xlsx";
  std::string scratch = folder.path();
  lxw_workbook_options options{};
  options.tmpdir = scratch.data();
  std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book(workbook_new_opt(made.c_str(), &options),
                                                              lxw_workbook_free);
  if (book == nullptr) throw std::bad_alloc();
  const char* name = table.sheet.name.c_str();
  const bool is_named = !table.sheet.name.empty() && workbook_validate_sheet_name(book.get(), name) == LXW_NO_ERROR;
  lxw_worksheet* sheet = workbook_add_worksheet(book.get(), is_named ? name : nullptr);

  std::vector<lxw_format*> formats;
  for (const std::string& code : table.sheet.formats) {
    const bool is_kept = code != "General" && code.size() < LXW_FORMAT_FIELD_LEN;
    formats.push_back(is_kept ? workbook_add_format(book.get()) : nullptr);
    if (is_kept) format_set_num_format(formats.back(), code.c_str());
  }
  lxw_format* bold = workbook_add_format(book.get());
  format_set_bold(bold);
  for (lxw_row_t row = 0; row < rows.size(); ++row) {
    for (const SheetCell& cell : rows[row].cells) {
      const bool is_bold = row == table.header && cell.kind != CellKind::number;
      if (const lxw_error error = write_cell(sheet, row, cell, is_bold ? bold : formats[cell.format]))
        fail("{}: cannot hold line {} of the table ({}); write CSV instead", path, rows[row].line, lxw_strerror(error));
    }
  }
  const std::vector<size_t> widths = column_widths(table);
  for (size_t column = 0; column < widths.size(); ++column)
    worksheet_set_column(sheet, column, column, static_cast<double>(widths[column]), nullptr);
  worksheet_freeze_panes(sheet, table.header + 1, 0);
  worksheet_autofilter(sheet, table.header, 0, rows.size() - 1, widths.size() - 1);
  worksheet_ignore_errors(sheet, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576");
  if (const lxw_error error = workbook_close(book.release())) fail("cannot write {}: {}", path, lxw_strerror(error));
  return read_file(made);
}

}  // namespace dyad::cli
