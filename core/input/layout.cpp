#include "core/input/layout.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/columns.h"
#include "core/input/json_row.h"
#include "core/input/libsvm.h"
#include "core/input/limits.h"
#include "core/input/table_layout.h"

namespace dyad {
namespace {

struct Line {
  std::string_view text;
  size_t number;
  size_t end;
};

using Lines = std::vector<Line>;

Lines first_lines(std::string_view head) {
  Lines lines;
  std::string_view rest = head;
  for (size_t number = 1; !rest.empty() && lines.size() < limits::head_lines; ++number) {
    const std::string_view text = take_until(rest, '\n');
    if (!trim(text).empty()) lines.push_back({text, number, head.size() - rest.size()});
  }
  return lines;
}

bool looks_like_libsvm(const Lines& lines, Content content) {
  int votes = 0;
  for (const Line& line : lines) votes += libsvm_likeness(line.text);
  if (content != Content::text || lines.size() != 1) return votes > 0;
  // A lone line of text such as "10:30" must not be taken for a vector.
  const std::string_view line = lines[0].text;
  return votes > 0 && line.find('\t') == std::string_view::npos && parse_number<double>(split_libsvm_line(line).labels);
}

Layout libsvm_layout(const Lines& lines) {
  // The header is "rows features labels".
  std::string_view first = lines.empty() ? "" : lines[0].text;
  std::array<std::optional<uint64_t>, 3> numbers;
  for (auto& number : numbers) number = parse_number<uint64_t>(take_token(first));
  if (!numbers[0] || !numbers[1] || !numbers[2] || !trim(first).empty()) return {Format::libsvm};
  return {.format = Format::libsvm, .header_bytes = lines[0].end, .declared_rows = numbers[0]};
}

bool looks_like_fasttext(const Lines& lines) {
  const auto is_labelled = [](const Line& line) {
    const size_t at = line.text.find(fasttext_prefix);
    return at == 0 || (at != std::string_view::npos && is_blank(line.text[at - 1]));
  };
  return holds_for_most(lines, is_labelled) || (!lines.empty() && lines[0].text.starts_with(fasttext_prefix));
}

/// One label a line, for rows that are only vectors.
bool looks_like_labels(const Lines& lines) {
  const auto is_one_cell = [](const Line& line) { return line.text.find_first_of("\t,;|:") == line.text.npos; };
  return holds_for_most(lines, is_one_cell) && !looks_like_fasttext(lines);
}

/// "{" or "[" before a quote or a brace, or alone on its line.
bool opens_json(const Lines& lines, char bracket) {
  if (lines.empty() || trim(lines[0].text)[0] != bracket) return false;
  const std::string_view rest = trim(trim(lines[0].text).substr(1));
  return rest.empty() || rest[0] == (bracket == '{' ? '"' : '{');
}

bool looks_like_json(const Lines& lines) {
  return opens_json(lines, '{') || opens_json(lines, '[') ||
         holds_for_most(lines, [](const Line& line) { return line.text.starts_with("{\""); });
}

Layout json_layout(const Lines& lines, const std::string& file, const ReadRequest& request) {
  if (opens_json(lines, '['))
    fail_at(file, lines[0].number,
            "this is a JSON list; write one object a line, as pandas does with orient='records', lines=True");
  Layout layout{Format::json_lines};
  std::set<std::string> seen;
  std::map<std::string, std::string> first_spellings;
  for (const Line& line : lines) {
    const std::vector<JsonField> fields = parse_json_row(line.text, file, line.number);
    for (const JsonField& field : fields) {
      // Another spelling makes another key only beside the first.
      const std::string& first = first_spellings.emplace(plain_name(field.name), field.name).first->second;
      const bool is_key = first == field.name || std::ranges::count(fields, first, &JsonField::name) > 0;
      if (is_key && seen.insert(field.name).second) layout.columns.push_back(field.name);
    }
  }
  return lines.empty() ? layout : with_parts(layout, lines[0].number, file, request);
}

void refuse_other_formats(std::string_view head, const Lines& lines, const std::string& file, bool may_be_arff) {
  if (const size_t zero = head.substr(0, 4096).find('\0'); zero != std::string_view::npos)
    fail_at(file, 1 + count_lines(head.substr(0, zero)), "a NUL byte; this is not a text file, or it needs --encoding");
  const auto first = std::ranges::find_if(lines, [](const Line& line) { return line.text[0] != '%'; });
  if (may_be_arff && first != lines.end() && ascii_lower(first->text.substr(0, 10)) == "@relation ")
    fail_at(file, first->number, "this is Weka's ARFF format; save it as CSV or LIBSVM");
}

Layout choose_layout(std::string_view head, const std::string& file, const ReadRequest& request) {
  // The start of a very long line says as much as the whole.
  const std::string_view start = head.substr(0, 4 * limits::head_bytes);
  const Lines lines = first_lines(start);
  const std::string& format = request.layout.text("format");
  refuse_other_formats(start, lines, file, format == "auto");
  if (format == "jsonl" || (format == "auto" && looks_like_json(lines)))
    return json_layout(first_lines(head), file, request);
  const bool has_columns = !request.given_columns().empty() || !request.layout.text("delimiter").empty();
  if (has_columns && (format == "libsvm" || format == "fasttext" || format == "lines"))
    fail("{}: a {} file has no named columns and no --delimiter", file, format);
  if (format == "lines" && request.purpose != Purpose::predict && !request.has_vectors())
    fail("{}: --format lines gives no labels", file);
  const bool has_header = request.has_header() == true;
  const bool is_open = format == "auto" && !has_columns;
  if (format == "lines" ||
      (is_open && request.has_vectors() && looks_like_labels(lines) && request.purpose != Purpose::predict))
    return {.format = Format::lines, .header_bytes = has_header && !lines.empty() ? lines[0].end : 0};
  if (format == "fasttext" || (is_open && !has_header && looks_like_fasttext(lines))) return {Format::fasttext};
  if (format == "libsvm" || (is_open && looks_like_libsvm(lines, request.content))) return libsvm_layout(lines);
  if (auto table = table_layout(start, file, request)) return *table;
  if (request.content == Content::vectors || start.find(':') != std::string_view::npos) return libsvm_layout(lines);
  fail_at(file, lines[0].number, "{} is neither label<TAB>text, nor LIBSVM, nor a CSV header; see --delimiter",
          excerpt(lines[0].text));
}

}  // namespace

std::string Layout::label_column_name() const {
  return label_column && format != Format::folder ? columns[*label_column] : "";
}

std::string Layout::text_column_names() const {
  if (format == Format::folder) return "";
  std::vector<std::string> names;
  names.reserve(text_columns.size());
  for (const size_t column : text_columns) names.push_back(columns[column]);
  return join(names, ",");
}

std::string Layout::describe(Purpose purpose) const {
  if (format == Format::libsvm) return "LIBSVM";
  if (format == Format::fasttext) return "fastText";
  if (format == Format::folder) return "a folder for each class";
  if (format == Format::lines) return purpose == Purpose::predict ? "one text a line" : "one label a line";
  if (format == Format::tsv && purpose == Purpose::predict)
    return "one text a line, after any label and tab, with no header (--format lines takes whole lines)";
  if (format == Format::tsv) return "label<TAB>text (--no-header --label-column 1 --text-column 2)";
  const std::string label = label_column ? fmt::format("labels in '{}' and ", label_column_name()) : "";
  const std::string parts =
      label + (text_columns.empty() ? "no text" : fmt::format("text in '{}'", text_column_names()));
  if (format == Format::json_lines) return "JSON Lines with " + parts;
  const char* header = header_bytes > 0 ? "a header" : "no header";
  if (!sheet.empty()) return fmt::format("a workbook's sheet {} with {}, {}", excerpt(sheet), header, parts);
  if (delimiter == '\n')
    return fmt::format("one column with {}, {} (--format lines answers every line)", header, parts);
  return fmt::format("{} with {}, {}", delimiter == '\t' ? "TSV" : fmt::format("CSV at '{}'", delimiter), header,
                     parts);
}

std::optional<size_t> head_length(std::string_view start) {
  const size_t last_end = start.find('\n', limits::head_bytes);
  const Lines lines = first_lines(start.substr(0, last_end));
  if (lines.size() == limits::head_lines) return lines.back().end;
  return last_end == std::string_view::npos ? std::nullopt : std::optional(last_end + 1);
}

Layout detect_layout(std::string_view head, const std::string& file, const ReadRequest& request) {
  Layout layout = choose_layout(head, file, request);
  if (layout.header_bytes > 0) layout.header_lines = 1 + count_lines(head.substr(0, layout.header_bytes - 1));
  if (request.content == Content::text && layout.content() != Content::text)
    fail("{}: this looks like LIBSVM, but the model was trained on text; if it is text, give --format tsv or lines",
         file);
  if (request.content == Content::vectors && layout.content() != Content::vectors)
    fail("{}: this is text, but the model was trained on LIBSVM vectors", file);
  return layout;
}

}  // namespace dyad
