#include "core/workbook/cell_reader.h"

#include <cmath>
#include <map>

#include "core/workbook/escapes.h"
#include "core/workbook/number_format.h"
#include "core/workbook/xml.h"

namespace dyad {
namespace {

/// From the first day of the usual calendar to that of old Macintosh workbooks.
constexpr double days_to_1904 = 1462;
/// Excel itself keeps a few hundred.
constexpr size_t most_formats = 10'000;

/// A string is the text of its runs; a reading aid for Japanese (rPh) is not part of it.
bool is_run_of_text(const XmlElement& element) { return element.name == "t" && element.parent != "rPh"; }

std::string plain_text(std::string_view stored) { return replace_all(without_workbook_escapes(stored), "\r\n", "\n"); }

struct Address {
  uint32_t column = 0;
  uint64_t line = 0;

  /// From one such as B12.
  explicit Address(std::string_view name) {
    size_t letters = 0;
    for (; letters < name.size() && name[letters] >= 'A' && name[letters] <= 'Z' && column <= most_sheet_columns;
         ++letters)
      column = 26 * column + (name[letters] - 'A' + 1);
    line = parse_number<uint64_t>(name.substr(letters)).value_or(0);
    if (column == 0 || column > most_sheet_columns || line == 0 || line > most_sheet_rows)
      fail_as_damaged(fmt::format("a sheet has no cell {}", excerpt(name)));
    --column;
  }
};

class CellReader {
 public:
  CellReader(const WorkbookTables& tables, Allowance allowance)
      : tables_(tables), allowance_(allowance), formats_(tables.formats.begin(), tables.formats.end()) {
    sheet_.formats = tables.formats;
  }

  void visit(const XmlElement& element) {
    if (element.parent == "c" && element.name == "v") {
      value_ = element.text;
    } else if (element.parent == "c" && element.name == "f") {
      has_formula_ = true;
    } else if (is_run_of_text(element)) {
      value_ += element.text;
    } else if (element.parent == "row" && element.name == "c") {
      end_cell(element);
    } else if (element.parent == "sheetData" && element.name == "row") {
      end_row(element.attribute("r"));
    } else if (element.name == "mergeCell") {
      fill_down(element.attribute("ref"));
    }
  }

  ReadSheet finish() && {
    ReadSheet read{std::move(sheet_), {}};
    if (uncalculated_ > 0) {
      read.warnings.push_back(fmt::format("{} with no stored result read as empty; open and save the workbook first",
                                          count_of(uncalculated_, "formula")));
    }
    // Some libraries store 0 for every result.
    if (formulas_ > 0 && zero_results_ == formulas_)
      read.warnings.emplace_back(
          "every formula's stored result is 0; if that is wrong, recalculate and save the workbook first");
    if (errors_ > 0)
      read.warnings.push_back(fmt::format("{} with an error such as #N/A read as empty", count_of(errors_, "cell")));
    return read;
  }

 private:
  void set_value(SheetCell& cell, std::string_view type) {
    if (type == "s") {
      const size_t place = parse_number<size_t>(trim(value_)).value_or(SIZE_MAX);
      if (place >= tables_.strings.size()) fail_as_damaged(fmt::format("it has no string {}", excerpt(value_)));
      cell.text = tables_.strings[place];
    } else if (type == "b") {
      cell.kind = CellKind::truth;
      cell.number = value_ == "1" || value_ == "true" ? 1 : 0;
      cell.text = cell.number == 1 ? "TRUE" : "FALSE";
    } else if (const auto number = type.empty() || type == "n" ? parse_number<double>(trim(value_)) : std::nullopt;
               number && std::isfinite(*number)) {
      const NumberFormat& format = formats_[cell.format];
      cell.kind = CellKind::number;
      cell.number = *number + (tables_.counts_from_1904 && format.is_date() ? days_to_1904 : 0);
      cell.text = format.show(cell.number);
    } else {
      cell.kind = type == "e" ? CellKind::error : CellKind::text;
      cell.text = plain_text(value_);
      errors_ += type == "e" ? 1 : 0;
    }
  }

  void end_cell(const XmlElement& element) {
    const std::string_view name = element.attribute("r");
    SheetCell cell{name.empty() ? next_column_ : Address(name).column, ""};
    if (cell.column < next_column_ || cell.column >= most_sheet_columns)
      fail_as_damaged(fmt::format("the cell {} is out of place", excerpt(name)));
    next_column_ = cell.column + 1;
    const size_t style = parse_number<size_t>(element.attribute("s")).value_or(0);
    if (style < tables_.format_of_style.size()) cell.format = tables_.format_of_style[style];
    const std::string_view type = element.attribute("t");
    if (!value_.empty()) set_value(cell, type);
    if (std::exchange(has_formula_, false)) {
      ++formulas_;
      uncalculated_ += value_.empty() && type != "str" ? 1 : 0;
      zero_results_ += value_ == "0" ? 1 : 0;
    }
    value_.clear();
    if (cell.text.empty()) return;
    allowance_.take_bytes(cell.text.size());
    cells_.push_back(std::move(cell));
  }

  void end_row(std::string_view number) {
    const uint64_t line = number.empty() ? line_ + 1 : parse_number<uint64_t>(number).value_or(0);
    if (line <= line_ || line > most_sheet_rows)
      fail_as_damaged(fmt::format("the row {} is out of place", excerpt(number)));
    line_ = line;
    next_column_ = 0;
    if (cells_.empty()) return;
    const size_t width = cells_.back().column + 1;
    allowance_.take_cells(width);
    sheet_.width = std::max(sheet_.width, width);
    while (sheet_.rows.size() < line) sheet_.rows.push_back({sheet_.rows.size() + 1});
    sheet_.rows.back().cells.assign(std::move_iterator(cells_.begin()), std::move_iterator(cells_.end()));
    cells_.clear();
  }

  void fill_down(std::string_view range) {
    const Address first(take_until(range, ':'));
    if (range.empty() || first.line > sheet_.rows.size()) return;
    const auto place_in = [&](std::vector<SheetCell>& cells) {
      return std::ranges::lower_bound(cells, first.column, {}, &SheetCell::column);
    };
    std::vector<SheetCell>& top = sheet_.rows[first.line - 1].cells;
    const auto merged = place_in(top);
    if (merged == top.end() || merged->column != first.column) return;
    const uint64_t last_line = std::min<uint64_t>(Address(range).line, sheet_.rows.size());
    for (uint64_t line = first.line + 1; line <= last_line; ++line) {
      std::vector<SheetCell>& cells = sheet_.rows[line - 1].cells;
      const auto place = place_in(cells);
      allowance_.take_cells(1);
      if (cells.empty() || (place != cells.end() && place->column == first.column)) continue;
      if (place == cells.end()) allowance_.take_cells(first.column - cells.back().column - 1);
      allowance_.take_bytes(merged->text.size());
      cells.insert(place, *merged)->is_echo = true;
    }
  }

  const WorkbookTables& tables_;
  Allowance allowance_;
  std::vector<NumberFormat> formats_;
  Sheet sheet_;
  /// Of the row and the cell that are open.
  std::vector<SheetCell> cells_;
  std::string value_;
  bool has_formula_ = false;
  uint32_t next_column_ = 0;
  uint64_t line_ = 0;
  uint64_t formulas_ = 0;
  uint64_t zero_results_ = 0;
  uint64_t uncalculated_ = 0;
  uint64_t errors_ = 0;
};

}  // namespace

void WorkbookTables::read_strings(std::string xml, Allowance allowance) {
  std::string runs;
  for_each_element(std::move(xml), [&](const XmlElement& element) {
    if (is_run_of_text(element)) runs += element.text;
    if (element.name != "si") return;
    allowance.take_cells(1);
    strings.push_back(plain_text(std::exchange(runs, {})));
  });
}

void WorkbookTables::read_styles(std::string xml) {
  std::map<uint32_t, std::string> own_codes;
  std::map<std::string, uint32_t> places = {{formats[0], 0}};
  for_each_element(std::move(xml), [&](const XmlElement& element) {
    const uint32_t number = parse_number<uint32_t>(element.attribute("numFmtId")).value_or(0);
    if (element.parent == "numFmts") own_codes[number] = element.attribute("formatCode");
    if (element.parent != "cellXfs") return;
    const std::string code(own_codes.contains(number) ? own_codes[number] : built_in_format(number));
    const auto [place, is_new] = places.emplace(code, formats.size());
    if (is_new) formats.push_back(code);
    if (formats.size() > most_formats) fail("the workbook has over {}", count_of(most_formats, "number format"));
    format_of_style.push_back(place->second);
  });
}

ReadSheet read_cells(std::string xml, const WorkbookTables& tables, Allowance allowance) {
  CellReader reader(tables, allowance);
  for_each_element(std::move(xml), [&](const XmlElement& element) { reader.visit(element); });
  return std::move(reader).finish();
}

}  // namespace dyad
