#include "core/input/table_layout.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <span>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/base/unicode.h"
#include "core/data/dataset.h"
#include "core/input/cells.h"
#include "core/input/columns.h"
#include "core/input/limits.h"

namespace dyad {
namespace {

bool is_number(std::string_view cell) { return parse_number<uint64_t>(cell).has_value(); }

struct HeadRow {
  Names cells;
  size_t line;
  size_t end;
  /// A space follows a delimiter before any quote, as in prose.
  bool is_spaced;

  size_t filled() const { return cells.size() - std::ranges::count(cells, ""); }
  /// It begins with a number such as 1041 or A-17, as a row does and a header does not.
  bool is_numbered() const {
    return !cells[0].empty() && is_digit(cells[0].back()) && cells[0].find(' ') == cells[0].npos;
  }
  std::string_view operator[](size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }
};

/// The head of a file, split at one delimiter, without its empty rows.
struct Table {
  char delimiter;
  Quotes quotes = Quotes::unsure;
  std::vector<HeadRow> rows = {};
  /// The commonest number of cells above one, and the rows that have it.
  size_t width = 1;
  size_t fitting = 0;
  bool has_bare_quote = false;

  Table(std::string_view head, char split_at, const std::string& stated_quotes) : delimiter(split_at) {
    const Quotes trial = stated_quotes == "none" ? Quotes::none : (delimiter == '\t' ? Quotes::unsure : Quotes::likely);
    const Layout layout{.format = Format::table, .delimiter = delimiter, .quotes = trial, .columns = Names(2)};
    CellSplitter splitter(layout);
    std::map<size_t, size_t> rows_of_width;
    bool is_doubted = false;
    size_t line = 1;
    for (std::string_view rest = head; !rest.empty();) {
      std::string_view text = rest;
      is_doubted = splitter.take_row(rest, true) > CellSplitter::Outcome::joined_rows || is_doubted;
      text.remove_suffix(rest.size());
      const bool is_spaced =
          delimiter > ' ' && text.substr(0, text.find('"')).find(std::string{delimiter, ' '}) != text.npos;
      HeadRow row{Names(splitter.size()), line, head.size() - rest.size(), is_spaced};
      line += count_lines(text);
      for (size_t column = 0; column < splitter.size(); ++column) {
        splitter.append_cell(column, row.cells[column]);
        // A CSV writer quotes each cell that holds a quote or a newline, and other programs leave them bare.
        if (row[column].find_first_of("\"\n") == text.npos) continue;
        if (splitter.is_quoted(column) && quotes == Quotes::unsure) quotes = Quotes::likely;
        if (!splitter.is_quoted(column) && !is_doubted) quotes = Quotes::unlikely;
        has_bare_quote = has_bare_quote || !splitter.is_quoted(column);
      }
      if (row.filled() == 0) continue;
      if (splitter.size() > 1 && ++rows_of_width[splitter.size()] > fitting) width = splitter.size();
      fitting = rows_of_width[width];
      rows.push_back(std::move(row));
    }
    if (delimiter == '\n' && quotes == Quotes::unsure) quotes = Quotes::likely;
    if (delimiter != '\t' && delimiter != '\n') quotes = Quotes::usual;
    if (stated_quotes != "auto") quotes = stated_quotes == "csv" ? Quotes::csv : Quotes::none;
  }

  bool is_split() const {
    return holds_for_most(rows, [](const HeadRow& row) { return row.cells.size() > 1; });
  }
  std::span<const HeadRow> below(const HeadRow& row) const { return {&row + 1, rows.data() + rows.size()}; }
  ptrdiff_t as_full_above(const HeadRow& row) const {
    return std::count_if(rows.data(), &row, [&](const HeadRow& other) {
      return other.filled() >= row.filled() && (row.is_spaced || !other.is_spaced);
    });
  }
  /// The wrong delimiter cuts through quoted cells, which leaves their quotes bare.
  std::pair<bool, double> likelihood() const {
    return {is_split() && !has_bare_quote, static_cast<double>(fitting) / std::max<double>(rows.size(), 1)};
  }
  Layout under(const HeadRow& header) const {
    return {Format::table, delimiter, quotes, header.end, static_cast<size_t>(&header - rows.data()), header.cells};
  }
};

std::string delimiters_to_try(const Options& given) {
  std::string delimiter = character_named(given.text("delimiter"));
  // Where they do equally well the first wins, and commas are the likeliest to be text.
  if (delimiter.empty()) return given.text("format") == "tsv" ? "\t\n" : "\t;|,\n";
  if (delimiter.size() > 1 || delimiter.find_first_of("\"\r\n") == 0)
    fail("--delimiter is one ASCII character, or tab or space, not {}", excerpt(delimiter));
  return delimiter;
}

class TableFinder {
 public:
  TableFinder(std::string_view head, const std::string& file, const ReadRequest& request)
      : file_(file),
        request_(request),
        format_(request.layout.text("format")),
        predicts_(request.purpose == Purpose::predict),
        gives_columns_(!request.given_columns().empty()),
        asks_by_name_(request.given_columns().find_first_not_of("0123456789, ") != std::string::npos) {
    for (const char delimiter : delimiters_to_try(request.layout))
      tables_.emplace_back(head, delimiter, request.layout.text("quotes"));
    expects_table_ = format_ == "csv" || gives_columns_ || request.has_header() == true || tables_.size() == 1;
  }

  std::optional<Layout> find() const {
    if (auto headed = request_.has_header() == false ? std::nullopt : find_header()) return headed;
    if (request_.content == Content::vectors && format_ == "auto" && !expects_table_) return std::nullopt;
    const Table& table = likeliest_table();
    if (table.rows.empty()) return Layout{Format::tsv, '\t', Quotes::unlikely};
    const auto fits = [&](const HeadRow& row) { return row.cells.size() == table.width && row.filled() > 1; };
    const auto fitting = std::ranges::find_if(table.rows, fits);
    const HeadRow& first =
        fitting == table.rows.end() || table.rows[0].filled() > table.width ? table.rows[0] : *fitting;
    if (auto by_place = find_by_place(table, first)) return by_place;
    if (table.delimiter == '\t' && format_ != "csv") return labelled_text(table);
    const std::span rest(&first, table.rows.data() + table.rows.size());
    const bool is_regular =
        2 * rest.size() > table.rows.size() && table.fitting == rest.size() && rest.size() > 1 && !first.is_spaced;
    if (expects_table_ || (predicts_ ? is_regular : table.width > 1))
      stop(table, first, "cannot tell which columns to read");
    if (!predicts_ && request_.content != Content::text && format_ != "tsv") return std::nullopt;
    return labelled_text(tables_[0]);
  }

 private:
  enum class Verdict { row, doubt, header };

  bool is_label(std::string_view cell) const { return request_.known_labels.find(cell) != no_id; }

  bool holds_labels(const Table& table, size_t column) const {
    return holds_for_most(table.rows, [&](const HeadRow& row) { return is_label(row[column]); });
  }

  /// Whether the model knows the line's label, or another row shares a cell with it, so that it is no header.
  bool is_in_use(const Table& table, const HeadRow& row, size_t column) const {
    const auto repeats = [&](const HeadRow& other) {
      // A header may come again, but not at once.
      if (other.cells == row.cells) return &other == &row + 1;
      return other[column] == row[column] || (row.cells.size() == 2 && other[1] == row[1]);
    };
    return is_label(row[column]) || (!predicts_ && std::ranges::any_of(table.rows, repeats));
  }

  /// Whether a line to be answered begins with a label, be it one that the model lacks.
  bool begins_with_label(const Table& table, const HeadRow& row) const {
    const auto begins_alike = [&](const HeadRow& other) { return other[0] == row[0] && other.cells != row.cells; };
    return is_label(row[0]) || std::ranges::any_of(table.rows, begins_alike);
  }

  [[noreturn]] void stop(const Table& table, const HeadRow& row, std::string_view doubt) const {
    fail_at(file_, row.line, "{}. {}. Give {}{}--text-column by name or by number from 1{}{}{}", doubt,
            list_columns(row.cells), request_.has_header() ? "" : "--header or --no-header, with ",
            predicts_ ? "" : "--label-column and ",
            table.delimiter == '\t' ? (format_ == "tsv" ? "" : ", or --format tsv for label<TAB>text")
                                    : (tables_.size() > 1 ? ", and --delimiter if those are wrong" : ""),
            predicts_ ? ", or --format lines for one text a line" : "", request_.advice_for_no_text());
  }

  /// A line that names a text column is the header, unless those above it are as full: then "text" may be just that.
  Verdict judge_by_lines_above(const Table& table, const HeadRow& row, Naming naming) const {
    const ptrdiff_t as_full = table.as_full_above(row);
    if (as_full == 0 || is_same_name(row[0], "id")) return Verdict::header;
    if (naming != Naming::own && table.rows[0].filled() >= row.filled()) return Verdict::row;
    if (gives_columns_) return asks_by_name_ ? Verdict::header : Verdict::row;
    // Labelled rows are neither a title nor a header, even if a class is named "text".
    if (begins_with_label(table, row) || is_label(table.rows[0][0])) return Verdict::doubt;
    const bool stands_out = as_full == 1 || holds_for_most(table.below(row), std::mem_fn(&HeadRow::is_numbered));
    return stands_out && !row.is_numbered() ? Verdict::header : Verdict::doubt;
  }

  /// A first line with one name may be "Title,My survey" above the header, or a row.
  Verdict judge_first(const Table& table, const HeadRow& row, const Found& text) const {
    const auto is_named = [&](const HeadRow& other) {
      return other.line <= limits::header_line && other.cells.size() > 1 && !is_same_name(other[0], row[0]) &&
             std::ranges::none_of(other.cells, is_number) &&
             find_parts(other.cells, request_).text.naming >= std::max(text.naming, Naming::usual);
    };
    if (text.columns[0] == 0 && text.naming != Naming::own && std::ranges::any_of(table.below(row), is_named))
      return text.naming == Naming::rare || row.filled() == 1 ? Verdict::row : Verdict::doubt;
    const bool is_like_row = row.is_numbered() || (text.naming == Naming::rare && row[0].find(' ') != row[0].npos);
    return text.columns[0] > 0 && is_like_row && !expects_table_ && !is_models(row, text) ? Verdict::doubt
                                                                                          : Verdict::header;
  }

  /// Whether the line has the model's own name for the text, which no row is likely to hold.
  static bool is_models(const HeadRow& row, const Found& text) {
    return text.naming == Naming::own && !is_same_name(row[text.columns[0]], "text");
  }

  /// Rows to be answered need no label, so one name must tell a header from a text such as "title, deeds".
  Verdict judge_unlabelled(const Table& table, const HeadRow& row, const Found& text) const {
    const bool is_first = &row == table.rows.data();
    const bool is_own = text.naming == Naming::own;
    const bool fits = holds_for_most(table.below(row), [](const HeadRow& other) { return other.cells.size() > 1; });
    const bool is_last = table.below(row).empty();
    if (is_own && expects_table_ && (is_first || is_last || fits || row.cells.size() == 1 || asks_by_name_))
      return judge_by_lines_above(table, row, text.naming);
    if (row.cells.size() == 1) {
      if (text.naming == Naming::rare) return Verdict::row;
      // R heads no column of row names.
      if (is_first) return tables_[0].delimiter == '\t' && tables_[0].is_split() ? Verdict::doubt : Verdict::header;
      if (&row == &table.rows[1] && is_models(row, text)) return Verdict::header;
      return is_own || (request_.has_header() == true && !gives_columns_) ? Verdict::doubt : Verdict::row;
    }
    if (table.delimiter == '\t' && !expects_table_ &&
        (is_label(row[0]) || (is_number(row[0]) && !is_models(row, text))))
      return is_own && text.columns[0] == 0 && !holds_labels(table, 0) ? Verdict::doubt : Verdict::row;
    const bool is_prose = row.is_spaced && !is_same_name(row[0], "id");
    if (!is_first) return fits && !is_prose ? judge_by_lines_above(table, row, text.naming) : Verdict::row;
    if (expects_table_ || ((fits || is_last) && !is_prose)) return judge_first(table, row, text);
    return fits || is_own ? Verdict::doubt : Verdict::row;
  }

  Verdict judge(const Table& table, const HeadRow& row) const {
    const Parts parts = find_parts(row.cells, request_);
    if (parts.text.naming == Naming::none) return Verdict::row;
    const bool names_both = parts.label.naming != Naming::none && parts.label.columns != parts.text.columns;
    // Rows of label<TAB>text are no title, and must not be skipped as one.
    const bool is_below_tabs =
        tables_[0].delimiter == '\t' && std::ranges::any_of(tables_[0].rows, [&](const HeadRow& other) {
          return other.line <= row.line && &other != &row && other.filled() > 1;
        });
    if (is_below_tabs && request_.layout.text("text_column").empty() && request_.has_header() != true) {
      const bool is_plain =
          names_both || (predicts_ && parts.text.naming == Naming::own && !begins_with_label(table, row));
      return is_plain && table.delimiter == '\t' && format_ != "tsv" ? Verdict::doubt : Verdict::row;
    }
    const bool is_among_rows = gives_columns_ && parts.text.naming != Naming::own && table.as_full_above(row) > 1;
    if (names_both) return is_among_rows ? Verdict::row : Verdict::header;
    return predicts_ ? judge_unlabelled(table, row, parts.text) : Verdict::row;
  }

  std::optional<Layout> find_header() const {
    std::vector<std::pair<const Table*, const HeadRow*>> candidates;
    for (const Table& table : tables_) {
      for (const HeadRow& row : table.rows) {
        if (row.line <= limits::header_line && (row.cells.size() > 1 || &table == &tables_.back()))
          candidates.emplace_back(&table, &row);
      }
    }
    std::ranges::stable_sort(candidates, {}, [](const auto& each) {
      return std::tuple(each.second->cells.size() == 1, each.second->line, -std::ssize(each.second->cells));
    });
    for (const auto& [table, row] : candidates) {
      const Verdict verdict = judge(*table, *row);
      if (verdict == Verdict::doubt) stop(*table, *row, "this line may be a header or a row");
      if (verdict == Verdict::header) return with_parts(table->under(*row), row->line, file_, request_);
    }
    return std::nullopt;
  }

  const Table& likeliest_table() const {
    const Table& first = tables_[0];
    if (first.is_split() || (first.delimiter == '\t' && !first.rows.empty() && first.rows[0].cells.size() > 1))
      return first;
    const Table& best = *std::ranges::max_element(tables_, {}, &Table::likelihood);
    return best.is_split() || (!predicts_ && best.fitting > 0) ? best : tables_.back();
  }

  bool has_a_name(const HeadRow& row) const {
    const Parts parts = find_parts(row.cells, request_);
    return parts.label.naming != Naming::none || parts.text.naming != Naming::none || is_same_name(row[0], "id");
  }

  /// Where no line names the columns, the options or the model's labels may still say where they are.
  std::optional<Layout> find_by_place(const Table& table, const HeadRow& first) const {
    Layout bare{Format::table, table.delimiter, table.quotes};
    while (bare.columns.size() < first.cells.size())
      bare.columns.push_back(fmt::format("column {}", bare.columns.size() + 1));
    ReadRequest request = request_;
    const Found known = find_parts(bare.columns, request).label;
    const bool is_as_trained = known.naming == Naming::own && holds_labels(table, known.columns[0]);
    const bool has_sure_order = !predicts_ || gives_columns_ || table.width == 1 || holds_labels(table, 0);
    if (!is_as_trained) {
      const bool is_swapped = request.layout.text("label_column") == "2" || request.layout.text("text_column") == "1";
      const bool is_short = bare.columns.size() <= 2 && has_sure_order;
      request.known_label_column = is_short ? bare.columns[is_swapped ? bare.columns.size() - 1 : 0] : "";
      request.known_text_columns = is_short ? bare.columns[is_swapped ? 0 : bare.columns.size() - 1] : "";
    }
    const Parts parts = find_parts(bare.columns, request);
    const bool is_row = !parts.label.columns.empty() && is_in_use(table, first, parts.label.columns[0]);
    const std::optional<bool> has_header = request.has_header();
    if (has_header == true && first.cells.size() == 1) request.known_text_columns = first.cells[0];
    if (has_header.value_or(asks_by_name_ || (gives_columns_ && has_a_name(first) && !is_row)))
      return with_parts(table.under(first), first.line, file_, first.cells.size() == 1 ? request : request_);
    const bool is_placed = gives_columns_ || is_as_trained;
    const bool is_pair = (table.delimiter != '\t' || format_ == "csv") && !parts.text.columns.empty() &&
                         (table.width > 1 || expects_table_);
    if ((is_placed && is_row) || (has_header == false && (is_placed || is_pair)))
      return with_parts(bare, first.line, file_, request);
    if (is_placed) stop(table, first, "this line may be a header or a row");
    return std::nullopt;
  }

  bool is_backwards(const Table& table) const {
    if (holds_labels(table, 0) || table.width != 2) return false;
    std::set<std::string_view> firsts;
    std::set<std::string_view> seconds;
    for (const HeadRow& row : table.rows) {
      firsts.insert(row[0]);
      if (!row[1].empty()) seconds.insert(row[1]);
    }
    const bool is_longer = holds_for_most(table.rows, [](const HeadRow& row) {
      const bool may_be_prose = row[0].find(' ') != std::string_view::npos || !is_ascii(row[0]);
      return may_be_prose && row[0].size() > row[1].size() && !row[1].empty();
    });
    // Labels repeat more than texts do, and by more than chance explains.
    return holds_labels(table, 1) || (!predicts_ && is_longer && 4 * seconds.size() <= 3 * firsts.size());
  }

  Layout labelled_text(const Table& table) const {
    const HeadRow& first = table.rows[0];
    const auto is_wide = [](const HeadRow& row) { return row.filled() > 2 || (!row[2].empty() && row.filled() > 1); };
    if (format_ != "tsv" && table.is_split()) {
      const auto is_name = [](const std::string& cell) { return std::ranges::count(cell, ' ') < 3; };
      const bool is_named = has_a_name(first) && std::ranges::all_of(first.cells, is_name) &&
                            !is_in_use(table, first, 0) && !is_number(first[0]);
      const bool is_from_pandas = first.cells == Names{"0", "1"};
      if (table.rows.size() > 1 && request_.has_header() != false && (is_named || is_from_pandas))
        stop(table, first, "this line may be a header or a row");
      if (!predicts_ && table.rows.size() > 1 && holds_for_most(table.rows, is_wide))
        stop(table, first, "with over two columns, the first may as well be an id as a label");
      if (is_backwards(table)) stop(table, first, "the labels seem to be in column 2");
    }
    const Quotes quotes = table.quotes == Quotes::unsure ? Quotes::unlikely : table.quotes;
    return {.format = Format::tsv, .delimiter = '\t', .quotes = quotes, .columns = Names(table.is_split() ? 2 : 1)};
  }

  const std::string& file_;
  const ReadRequest& request_;
  const std::string& format_;
  bool predicts_;
  bool gives_columns_;
  bool asks_by_name_;
  bool expects_table_;
  std::vector<Table> tables_;
};

}  // namespace

std::optional<Layout> table_layout(std::string_view head, const std::string& file, const ReadRequest& request) {
  return TableFinder(head, file, request).find();
}

}  // namespace dyad
