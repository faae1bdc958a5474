#include "core/input/columns.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/annotation.h"

namespace dyad {
namespace {

using Columns = std::vector<size_t>;

const Names usual_labels = {"label", "labels", "class", "category", "code"};
const Names rare_labels = {"intent", "target", "topic", "tag", "tags"};
const Names usual_texts = {"text", "description", "title"};
const Names rare_texts = {"utterance", "sentence", "text a", "text b", "content", "document", "query", "question"};

char plain_letter(char c) { return c == '_' || c == '-' || c == '\n' ? ' ' : ascii_lower(c); }

bool is_among(std::string_view cell, const Names& names) {
  return std::ranges::any_of(names, [&](const std::string& name) { return is_same_name(name, cell); });
}

Columns columns_named(const Names& columns, const Names& wanted) {
  Columns found;
  for (size_t index = 0; index < columns.size(); ++index) {
    if (is_among(columns[index], wanted)) found.push_back(index);
  }
  return found;
}

/// pandas heads columns that have no names with 0, 1, 2.
bool has_numbers_for_names(const Names& columns) {
  const auto before_last = parse_number<uint32_t>(columns.size() > 1 ? columns.end()[-2] : "");
  return before_last && columns.back() == std::to_string(*before_last + 1);
}

/// By names, or by numbers from 1, which name nothing.
Found find_given(const Names& columns, const std::string& given, bool several) {
  if (given.empty()) return {};
  Found found{.naming = Naming::own};
  const bool is_list = several && !is_among(given, columns);
  for (const std::string& name : is_list ? split(given, ',') : Names{given}) {
    Columns matches = columns_named(columns, {name});
    if (std::ranges::count(columns, name) == 1) std::erase_if(matches, [&](size_t at) { return columns[at] != name; });
    const size_t number = parse_number<size_t>(trim(name)).value_or(0);
    if (number >= 1 && number <= columns.size() && (matches.empty() || !has_numbers_for_names(columns))) {
      matches = {number - 1};
      found.naming = Naming::none;
    }
    if (matches.empty()) return {};
    found.in_doubt = found.in_doubt || matches.size() > 1;
    found.columns.push_back(matches[0]);
  }
  return found;
}

Found find_part(const Names& columns, const std::string& given, const std::string& known, const Names& usual,
                const Names& rare) {
  const bool several = &usual == &usual_texts;
  Found asked = find_given(columns, given, several);
  if (!given.empty() && (asked.columns.empty() || asked.naming == Naming::own)) return asked;
  Found found = find_given(columns, known, several);
  for (const Naming naming : {Naming::usual, Naming::rare}) {
    if (found.naming != Naming::none) break;
    const Columns matches = columns_named(columns, naming == Naming::usual ? usual : rare);
    found = {matches, matches.empty() ? Naming::none : naming, matches.size() > 1};
    if (is_among(usual[0], columns)) found.naming = Naming::own;
  }
  return given.empty() ? found : Found{asked.columns, found.naming, asked.in_doubt};
}

/// People correct an annotated table in its column of answers. But a test must not take those for the truth.
Found find_label(const Names& columns, const ReadRequest& request) {
  const std::string& given = request.layout.text("label_column");
  const std::string known = request.known_label_column == annotation::label ? "" : request.known_label_column;
  Found own = find_part(columns, given, known, usual_labels, rare_labels);
  Found answers = find_given(columns, annotation::label, false);
  if (answers.columns.empty() || !given.empty()) return own;
  if (own.naming != Naming::none) answers.passed_over = own.columns[0];
  answers.in_doubt = answers.in_doubt || (request.purpose == Purpose::test && answers.passed_over);
  return answers;
}

/// What an annotated table says of its text binds as an option does.
Found find_text(const Names& columns, const ReadRequest& request) {
  const std::string& given = request.layout.text("text_column");
  const auto pointer =
      std::ranges::find_if(columns, [](const auto& name) { return name.starts_with(annotation::text_from); });
  if (pointer == columns.end() || !given.empty())
    return find_part(columns, given, request.known_text_columns, usual_texts, rare_texts);
  const Found named = find_given(columns, std::string(trim(pointer->substr(annotation::text_from.size()))), true);
  if (named.columns.empty()) return {{static_cast<size_t>(pointer - columns.begin())}, Naming::own, true};
  return {named.columns, Naming::own, named.in_doubt};
}

}  // namespace

bool is_same_name(std::string_view a, std::string_view b) {
  return std::ranges::equal(trim(a), trim(b), {}, plain_letter, plain_letter);
}

std::string plain_name(std::string_view name) {
  std::string plain(trim(name));
  std::ranges::transform(plain, plain.begin(), plain_letter);
  return plain;
}

bool are_usual_names(std::string_view label, std::string_view text) {
  return (is_among(text, usual_texts) || is_among(text, rare_texts)) &&
         (is_among(label, usual_labels) || is_among(label, rare_labels));
}

Found find_column(const Names& columns, const std::string& given, const Names& names) {
  const auto name = std::ranges::find_if(names, [&](const std::string& each) { return is_among(each, columns); });
  return find_given(columns, given.empty() && name != names.end() ? *name : given, false);
}

Parts find_parts(const Names& columns, const ReadRequest& request) {
  const Options& given = request.layout;
  if (!request.label_names.empty()) {
    const Found label = find_column(columns, given.text("label_column"), request.label_names);
    Names others = request.text_names;
    if (!label.columns.empty())
      std::erase_if(others, [&](const std::string& name) { return is_same_name(name, columns[label.columns[0]]); });
    return {label, find_column(columns, given.text("text_column"), others), {}};
  }
  return {find_label(columns, request), find_text(columns, request),
          find_given(columns, given.text("id_column"), false)};
}

std::string list_columns(const Names& columns) { return "The columns are " + list_excerpts(columns, "column"); }

Layout with_parts(Layout layout, size_t line, const std::string& file, const ReadRequest& request) {
  const Parts parts = find_parts(layout.columns, request);
  Names problems;
  const auto checked = [&](const Found& found, const std::string& part) {
    const std::string& given = request.layout.text(part + "_column");
    if (!found.columns.empty() && !found.in_doubt) return found.columns;
    problems.push_back(
        given.empty() ? fmt::format("cannot tell which column holds the {0}; name it with --{0}-column", part)
                      : fmt::format("{} column is named {}", found.in_doubt ? "more than one" : "no", excerpt(given)));
    return Columns{layout.columns.size() + problems.size()};
  };
  if (request.purpose != Purpose::predict) layout.label_column = checked(parts.label, "label")[0];
  if (!request.has_no_text()) layout.text_columns = checked(parts.text, "text");
  if (!request.layout.text("id_column").empty()) layout.id_column = checked(parts.id, "id")[0];
  if (layout.text_columns.size() == 1 && layout.label_column == layout.text_columns[0])
    problems.emplace_back("--label-column and --text-column must differ");
  if (!problems.empty())
    fail_at(file, line, "{}. {}{}", join(problems, "; "), list_columns(layout.columns), request.advice_for_no_text());
  if (layout.label_column && parts.label.passed_over) {
    layout.warnings.push_back(fmt::format("the labels are those in {}, and not in {}; see --label-column",
                                          excerpt(layout.label_column_name()),
                                          excerpt(layout.columns[*parts.label.passed_over])));
  }
  return layout;
}

}  // namespace dyad
