#include "core/input/header.h"

#include <algorithm>
#include <filesystem>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/cells.h"
#include "core/input/encoding.h"

namespace dyad {
namespace {

using Names = std::vector<std::string>;
using Columns = std::vector<size_t>;

constexpr size_t deepest_header_line = 20;

/// One line, split at one delimiter.
struct Candidate {
  Layout layout;
  size_t line = 0;
  size_t filled = 0;
};

std::vector<Candidate> header_candidates(std::string_view head, const std::string& format) {
  const std::string_view delimiters = format == "tsv" ? "\t" : "\t,;|";
  std::vector<Candidate> candidates;
  std::string_view rest = head;
  size_t title_lines = 0;
  for (size_t line = 1; !rest.empty() && line <= deepest_header_line; ++line) {
    const std::string_view start = rest;
    if (trim(take_until(rest, '\n')).empty()) continue;
    for (const char delimiter : delimiters) {
      CellSplitter cells(delimiter);
      std::string_view after = start;
      if (cells.take_row(after) != CellSplitter::Outcome::complete) continue;
      Candidate candidate{{Format::table, head.size() - after.size(), title_lines, {}, delimiter}, line};
      for (size_t index = 0; index < cells.size(); ++index) {
        repair_legacy_lines(candidate.layout.columns.emplace_back(cells.cell(index)));
        candidate.filled += cells.is_empty(index) ? 0 : 1;
      }
      candidates.push_back(std::move(candidate));
    }
    ++title_lines;
  }
  // Within a line, the delimiter that gives the most cells comes first; with one cell, the comma.
  std::stable_sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
    const auto order = [](const Candidate& c) {
      return std::tuple(c.line, -std::ssize(c.layout.columns), c.layout.delimiter != ',');
    };
    return order(a) < order(b);
  });
  return candidates;
}

/// "Job Title", "job_title" and "JOB-TITLE" are one name.
std::string plain_name(std::string_view name) {
  return ascii_lower(replace_all(replace_all(replace_all(trim(name), "_", " "), "-", " "), "\n", " "));
}

Columns columns_named(const Names& columns, const Names& wanted) {
  Columns found;
  for (size_t index = 0; index < columns.size(); ++index) {
    const auto matches = [&](const std::string& name) { return plain_name(name) == plain_name(columns[index]); };
    if (std::any_of(wanted.begin(), wanted.end(), matches)) found.push_back(index);
  }
  return found;
}

/// The columns that play one part. There is a doubt if more were found than were asked for.
struct Found {
  Columns columns;
  bool in_doubt = false;
};

Found find_given(const Names& columns, const std::string& given, bool several) {
  if (given.empty()) return {};
  if (std::count(columns.begin(), columns.end(), given) == 1) {
    return {{static_cast<size_t>(std::find(columns.begin(), columns.end(), given) - columns.begin())}};
  }
  Found found;
  for (const std::string& name : several&& columns_named(columns, {given}).empty() ? split(given, ',') : Names{given}) {
    const Columns matches = columns_named(columns, {name});
    if (matches.empty()) return {};
    found.in_doubt = found.in_doubt || matches.size() > 1;
    found.columns.push_back(matches[0]);
  }
  return found;
}

Found find_part(const Names& columns, const std::string& given, const std::string& known, const Names& usual,
                bool several) {
  Found found = find_given(columns, given.empty() ? known : given, several);
  if (!given.empty() || !found.columns.empty()) return found;
  const Columns matches = columns_named(columns, usual);
  return {matches, matches.size() > 1};
}

struct Parts {
  Found label;
  Found text;
  Found id;
};

Parts find_parts(const Names& columns, const ReadRequest& request) {
  return {find_part(columns, request.layout.text("label_column"), request.known_label_column,
                    {"label", "labels", "class", "category", "code"}, false),
          find_part(columns, request.layout.text("text_column"), request.known_text_columns,
                    {"text", "description", "title"}, true),
          find_given(columns, request.layout.text("id_column"), false)};
}

std::string list_columns(const Names& columns) {
  Names shown;
  for (size_t index = 0; index < std::min<size_t>(columns.size(), 40); ++index)
    shown.push_back(excerpt(columns[index]));
  return join(shown, ", ");
}

[[noreturn]] void fail_on_header(const Candidate& header, const std::string& file, const ReadRequest& request) {
  const Parts parts = find_parts(header.layout.columns, request);
  Names problems;
  const auto check = [&](const Found& found, const std::string& part, bool needed) {
    const std::string& given = request.layout.text(part + "_column");
    if (!needed || (!found.columns.empty() && !found.in_doubt)) return;
    if (given.empty()) {
      problems.push_back(fmt::format("cannot tell which column holds the {0}; name it with --{0}-column", part));
    } else {
      problems.push_back(fmt::format("{} column is named {}", found.in_doubt ? "more than one" : "no", excerpt(given)));
    }
  };
  check(parts.label, "label", request.purpose != Purpose::predict);
  check(parts.text, "text", true);
  check(parts.id, "id", !request.layout.text("id_column").empty());
  if (problems.empty()) problems.emplace_back("cannot tell whether this is the header; give --format csv");
  const bool may_lack_header =
      header.layout.format == Format::table && header.layout.delimiter == '\t' && parts.text.columns.empty();
  fail_at(file, header.line, "{}. The columns are {}{}", join(problems, "; "), list_columns(header.layout.columns),
          may_lack_header ? ". For label<TAB>text with no header, give --format tsv" : "");
}

/// Whether the line is surely a header, not a row that happens to hold a word such as "title".
bool is_header(const Candidate& candidate, const Parts& parts, const ReadRequest& request) {
  if (parts.text.columns.empty()) return false;
  if (!parts.label.columns.empty() && parts.label.columns != parts.text.columns) return true;
  if (request.purpose != Purpose::predict) return false;
  const bool expects_table = named_as_csv(request.path) || request.layout.text("format") == "csv" ||
                             !request.layout.text("text_column").empty() || !request.layout.text("id_column").empty();
  const Names& columns = candidate.layout.columns;
  const bool is_labelled_text =
      candidate.layout.delimiter == '\t' && columns.size() == 2 && plain_name(columns[0]) != "id";
  return expects_table || (candidate.layout.title_lines == 0 && columns.size() > 1 && !is_labelled_text);
}

}  // namespace

bool named_as_csv(std::string_view path) {
  const std::filesystem::path name = ascii_lower(path);
  return name.extension() == ".csv" || name.stem().extension() == ".csv";
}

Layout with_parts(Layout layout, size_t line, const std::string& file, const ReadRequest& request) {
  const Parts parts = find_parts(layout.columns, request);
  const auto is_unclear = [](const Found& found) { return found.columns.empty() || found.in_doubt; };
  const bool needs_label = request.purpose != Purpose::predict;
  const bool needs_id = !request.layout.text("id_column").empty();
  if ((needs_label && is_unclear(parts.label)) || is_unclear(parts.text) || (needs_id && is_unclear(parts.id)))
    fail_on_header({layout, line}, file, request);
  if (needs_label) layout.label_column = parts.label.columns[0];
  if (needs_id) layout.id_column = parts.id.columns[0];
  layout.text_columns = parts.text.columns;
  return layout;
}

std::optional<Layout> find_header(std::string_view head, const std::string& file, const ReadRequest& request) {
  for (const Candidate& candidate : header_candidates(head, request.layout.text("format"))) {
    const Parts parts = find_parts(candidate.layout.columns, request);
    if (!is_header(candidate, parts, request)) {
      // Rows of label<TAB>text are no title, and must not be skipped as one.
      const bool is_tabbed_row = candidate.layout.delimiter == '\t' && candidate.filled > 1;
      if (is_tabbed_row && request.layout.text("text_column").empty()) break;
      continue;
    }
    return with_parts(candidate.layout, candidate.line, file, request);
  }
  return std::nullopt;
}

void fail_to_find_header(std::string_view head, const std::string& file, const ReadRequest& request) {
  const std::vector<Candidate> candidates = header_candidates(head, request.layout.text("format"));
  if (candidates.empty()) fail("{}: there is no header line", file);
  const auto likeness = [&](const Candidate& candidate) {
    const Parts parts = find_parts(candidate.layout.columns, request);
    return (parts.label.columns.empty() && parts.text.columns.empty() ? 0 : 2) + (candidate.filled > 1 ? 1 : 0);
  };
  fail_on_header(*std::max_element(candidates.begin(), candidates.end(),
                                   [&](const auto& a, const auto& b) { return likeness(a) < likeness(b); }),
                 file, request);
}

}  // namespace dyad
