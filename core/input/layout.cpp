#include "core/input/layout.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/encoding.h"
#include "core/input/header.h"
#include "core/input/json_row.h"
#include "core/input/libsvm.h"

namespace dyad {
namespace {

struct Line {
  std::string_view text;
  size_t number;
  size_t end;
};

std::vector<Line> first_lines(std::string_view head) {
  std::vector<Line> lines;
  std::string_view rest = head;
  for (size_t number = 1; !rest.empty() && lines.size() < 100; ++number) {
    const std::string_view text = without_byte_order_mark(take_until(rest, '\n'));
    if (!trim(text).empty()) lines.push_back({text, number, head.size() - rest.size()});
  }
  return lines;
}

bool looks_like_libsvm(const std::vector<Line>& lines) {
  int votes = 0;
  for (const Line& line : lines) votes += libsvm_likeness(line.text);
  return votes > 0;
}

/// The first number of "rows features labels".
std::optional<uint64_t> declared_rows(std::string_view line) {
  std::array<std::optional<uint64_t>, 3> numbers;
  for (auto& number : numbers) number = parse_number<uint64_t>(take_token(line));
  return numbers[1] && numbers[2] && trim(line).empty() ? numbers[0] : std::nullopt;
}

Layout libsvm_layout(const std::vector<Line>& lines) {
  Layout layout{Format::libsvm};
  if (!lines.empty()) layout.declared_rows = declared_rows(lines[0].text);
  if (layout.declared_rows) layout.header_bytes = lines[0].end;
  return layout;
}

size_t filled_cells(std::string_view line) {
  size_t count = 0;
  while (!line.empty()) count += trim(take_until(line, '\t')).empty() ? 0 : 1;
  return count;
}

bool has_tab(const Line& line) { return line.text.find('\t') != std::string_view::npos; }

Layout guess_without_header(std::string_view head, const std::vector<Line>& lines, const std::string& file,
                            const ReadRequest& request) {
  const auto tabbed = static_cast<size_t>(std::count_if(lines.begin(), lines.end(), has_tab));
  const bool is_tabbed = lines.empty() || has_tab(lines[0]) || 2 * tabbed > lines.size();
  // With three columns on every line, the first may as well be an id as a label.
  const bool is_wide = lines.size() > 1 && std::all_of(lines.begin(), lines.end(),
                                                       [](const Line& line) { return filled_cells(line.text) > 2; });
  if (request.purpose == Purpose::predict && !named_as_csv(request.path)) return {Format::tsv};
  if (is_wide) fail_to_find_header(head, file, request);
  if (is_tabbed) return {Format::tsv};
  if (named_as_csv(request.path) || head.find_first_of(",;") != std::string_view::npos) {
    fail_to_find_header(head, file, request);
  }
  if (request.content == Content::text) return {Format::tsv};
  if (head.find(':') != std::string_view::npos) return libsvm_layout(lines);
  fail_at(file, lines[0].number, "{} is neither label<TAB>text, nor LIBSVM, nor a CSV header", excerpt(lines[0].text));
}

bool looks_like_fasttext(const std::vector<Line>& lines) {
  const auto is_labelled = [](const Line& line) {
    const size_t at = line.text.find(fasttext_prefix);
    return at == 0 || (at != std::string_view::npos && is_blank(line.text[at - 1]));
  };
  return 2 * static_cast<size_t>(std::count_if(lines.begin(), lines.end(), is_labelled)) > lines.size() ||
         (!lines.empty() && lines[0].text.starts_with(fasttext_prefix));
}

/// "{" or "[" before a quote or a brace, or alone on its line.
bool opens_json(const std::vector<Line>& lines, char bracket) {
  if (lines.empty() || trim(lines[0].text)[0] != bracket) return false;
  const std::string_view rest = trim(trim(lines[0].text).substr(1));
  return rest.empty() || rest[0] == (bracket == '{' ? '"' : '{');
}

bool looks_like_json(const std::vector<Line>& lines) {
  const auto objects =
      std::count_if(lines.begin(), lines.end(), [](const Line& line) { return line.text.starts_with("{\""); });
  return opens_json(lines, '{') || opens_json(lines, '[') || 2 * objects > std::ssize(lines);
}

Layout json_layout(const std::vector<Line>& lines, const std::string& file, const ReadRequest& request) {
  if (opens_json(lines, '['))
    fail_at(file, lines[0].number,
            "this is a JSON list; write one object a line, as pandas does with orient='records', lines=True");
  Layout layout{Format::json_lines};
  std::set<std::string> seen;
  for (const Line& line : lines) {
    std::string text(line.text);
    repair_legacy_lines(text);
    for (const JsonField& field : parse_json_row(text, file, line.number)) {
      if (seen.insert(field.name).second) layout.columns.push_back(field.name);
    }
  }
  return lines.empty() ? layout : with_parts(layout, lines[0].number, file, request);
}

Layout choose_layout(std::string_view head, const std::string& file, const ReadRequest& request) {
  const std::vector<Line> lines = first_lines(head);
  const std::string& format = request.layout.text("format");
  const bool names_columns = !request.layout.text("label_column").empty() ||
                             !request.layout.text("text_column").empty() || !request.layout.text("id_column").empty();
  if (format == "jsonl" || (format == "auto" && looks_like_json(lines))) return json_layout(lines, file, request);
  if (format == "libsvm" || format == "fasttext" ||
      (format == "auto" && !names_columns && looks_like_fasttext(lines))) {
    if (names_columns) fail("{}: a {} file has no named columns", file, format);
    return format == "libsvm" ? libsvm_layout(lines) : Layout{Format::fasttext};
  }
  if (format == "auto" && !names_columns) {
    // A lone line of text such as "10:30" must not be taken for a vector.
    const bool may_be_vectors = request.content != Content::text || lines.size() != 1 ||
                                (!has_tab(lines[0]) && parse_number<double>(split_libsvm_line(lines[0].text).labels));
    if (may_be_vectors && looks_like_libsvm(lines)) return libsvm_layout(lines);
  }
  if (auto table = find_header(head, file, request)) return *table;
  if (format == "csv" || names_columns) fail_to_find_header(head, file, request);
  if (format == "tsv") return {Format::tsv};
  if (request.content == Content::vectors) return libsvm_layout(lines);
  return guess_without_header(head, lines, file, request);
}

}  // namespace

std::string Layout::label_column_name() const {
  return label_column && format != Format::folder ? columns[*label_column] : "";
}

std::string Layout::text_column_names() const {
  if (format == Format::folder) return "";
  std::vector<std::string> names;
  for (const size_t column : text_columns) names.push_back(columns[column]);
  return join(names, ",");
}

std::string Layout::describe() const {
  if (format == Format::libsvm) return "LIBSVM";
  if (format == Format::tsv) return "label<TAB>text";
  if (format == Format::fasttext) return "fastText";
  if (format == Format::folder) return "a folder for each class";
  const char* table = delimiter == '\t' ? "TSV" : "CSV";
  return fmt::format("{} with labels in '{}' and text in '{}'", format == Format::table ? table : "JSON Lines",
                     label_column_name(), text_column_names());
}

Layout detect_layout(std::string_view head, const std::string& file, const ReadRequest& request) {
  if (const size_t zero = head.substr(0, 4096).find('\0'); zero != std::string_view::npos) {
    fail_at(file, 1 + std::count(head.begin(), head.begin() + zero, '\n'), "a NUL byte; this is not a text file");
  }
  Layout layout = choose_layout(head, file, request);
  if (request.content == Content::text && layout.content() != Content::text) {
    fail("{}: this looks like LIBSVM, but the model was trained on text; if it is text, give --format tsv", file);
  }
  if (request.content == Content::vectors && layout.content() != Content::vectors) {
    fail("{}: this is text, but the model was trained on LIBSVM vectors", file);
  }
  return layout;
}

Layout folder_layout(const ReadRequest& request) {
  if (request.content == Content::vectors)
    fail("{}: this is a folder of texts, but the model was trained on LIBSVM vectors", request.path);
  const std::string& id = request.layout.text("id_column");
  if (request.layout.text("format") != "auto" || !request.layout.text("label_column").empty() ||
      !request.layout.text("text_column").empty() || (!id.empty() && id != "file")) {
    fail("{}: this is a folder, which has no format and no columns but --id-column file", request.path);
  }
  return {Format::folder, 0, 0, {}, ',', {"label", "text", "file"}, 0, 2, {1}};
}

}  // namespace dyad
