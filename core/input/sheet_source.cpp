#include "core/input/sheet_source.h"

#include "core/input/limits.h"
#include "core/workbook/workbook.h"

namespace dyad {
namespace {

ReadSheet read_sheet(ByteSource& bytes, const std::string& wanted) {
  WorkbookLimits most;
  std::string zip;
  while (bytes.append_to(zip, RecordBlock::usual_bytes)) {
    if (zip.size() > most.unpacked_bytes)
      fail("{}: the workbook is over {}", bytes.file().name(), format_bytes(most.unpacked_bytes));
  }
  most.unpacked_bytes = std::min(most.unpacked_bytes, limits::decompressed_bytes(zip.size()));
  try {
    return read_workbook(zip, wanted, most);
  } catch (const Error& error) {
    fail("{}: {}", bytes.file().name(), error.what());
  }
}

/// One for each column up to the row's last.
std::vector<std::string_view> texts_of(const SheetRow& row) {
  std::vector<std::string_view> texts(row.cells.empty() ? 1 : row.cells.back().column + 1);
  for (const SheetCell& cell : row.cells) texts[cell.column] = cell.kind == CellKind::error ? "" : trim(cell.text);
  return texts;
}

/// The first rows as CSV, a line each, so that a sheet is judged as the file that is saved from it would be.
std::string head_of(const Sheet& sheet) {
  std::string head;
  for (size_t row = 0; row < std::min(sheet.rows.size(), limits::head_lines) && head.size() < limits::head_bytes;
       ++row) {
    std::vector<std::string> cells;
    for (const std::string_view text : texts_of(sheet.rows[row])) {
      cells.push_back(in_quotes(text));
      std::ranges::replace_if(
          cells.back(), [](unsigned char byte) { return byte < ' '; }, ' ');
    }
    cells.resize(sheet.width);
    head += join(cells, ",") + "\n";
  }
  return head;
}

}  // namespace

SheetSource::SheetSource(const ReadRequest& request, ByteSource& bytes)
    : name_(bytes.file().name()), block_rows_(request.block_rows) {
  ReadSheet read = read_sheet(bytes, request.layout.text("sheet"));
  sheet_ = std::move(read.sheet);
  ReadRequest as_csv = request;
  if (request.layout.text("format") != "lines")
    as_csv.layout = request.layout.with({{"format", "csv"}, {"delimiter", ","}, {"quotes", "csv"}});
  try {
    layout_ = detect_layout(head_of(sheet_), name_, as_csv);
    if (layout_.format == Format::tsv) fail("{}: its first {} rows are empty", name_, limits::head_lines);
  } catch (const Error& error) {
    fail("{} (on the sheet {}; see --sheet)", error.what(), excerpt(sheet_.name));
  }
  layout_.sheet = sheet_.name;
  std::ranges::copy(read.warnings, std::back_inserter(layout_.warnings));
  for (const std::string idle : {"delimiter", "encoding"}) {
    if (!request.layout.text(idle).empty())
      layout_.warnings.push_back(fmt::format("--{} does nothing, as this is a workbook", idle));
  }
  next_ = layout_.header_lines;
}

void SheetSource::fill(RecordBlock& block) {
  for (; next_ < size() && block.text.size() < RecordBlock::usual_bytes && block.rows.size() < block_rows_; ++next_) {
    const SheetRow& row = sheet_.rows[next_];
    const size_t start = block.text.size();
    for (const std::string_view text : texts_of(row)) {
      if (layout_.format == Format::lines && block.text.size() > start && !text.empty()) block.text += ' ';
      block.text += text;
      if (layout_.format != Format::lines) block.end_cell();
    }
    if (layout_.format == Format::lines) block.end_cell();
    if (block.text.size() - start > limits::row_bytes)
      fail_at(name_, row.line, "the row is longer than {}", format_bytes(limits::row_bytes));
    block.end_row(row.line);
  }
  block.position = next_;
}

}  // namespace dyad
