#include "cli/annotation.h"

#include <map>

#include "cli/answer_columns.h"
#include "cli/answers.h"
#include "cli/console.h"
#include "cli/table_output.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/annotation.h"
#include "core/input/columns.h"
#include "core/model/answerer.h"

namespace dyad::cli {
namespace {

bool is_blank_row(const SheetRow& row) {
  return std::ranges::all_of(row.cells, [](const SheetCell& cell) { return trim(cell.text).empty(); });
}

/// Lines of label<TAB>text may lack the label, or have more tabs.
void make_two_columns(Sheet& sheet) {
  for (SheetRow& row : sheet.rows) {
    for (size_t place = 2; place < row.cells.size(); ++place) row.cells[1].text += "\t" + row.cells[place].text;
    row.cells.resize(std::min<size_t>(row.cells.size(), 2));
    if (!is_blank_row(row)) row.cells.back().column = 1;
  }
}

/// The user's table, with a header whether or not it had one.
class OwnTable {
 public:
  OwnTable(Sheet sheet, const Layout& layout) : sheet_(std::move(sheet)), text_columns_(layout.text_columns) {
    names_ = layout.format == Format::table ? layout.columns : Names{"text"};
    if (layout.format == Format::tsv &&
        std::ranges::any_of(sheet_.rows, [](const SheetRow& row) { return row.cells.size() > 1; })) {
      make_two_columns(sheet_);
      names_ = {"label", "text"};
    }
    if (layout.format != Format::table) text_columns_ = {names_.size() - 1};
    if (layout.format == Format::lines) take_lines_whole();
    header_ = std::ranges::upper_bound(sheet_.rows, layout.header_lines, {}, &SheetRow::line) - sheet_.rows.begin();
    if (header_ == 0) {
      sheet_.rows.insert(sheet_.rows.begin(), SheetRow());
      for (uint32_t column = 0; column < names_.size(); ++column)
        sheet_.rows[0].cells.push_back({column, names_[column]});
      return;
    }
    --header_;
    for (const SheetCell& cell : sheet_.rows[header_].cells) {
      if (layout.format == Format::lines) names_[cell.column] = trim(cell.text);
    }
  }

  /// Those of an earlier run. True if there were any.
  bool drop_answer_columns() {
    const size_t width = names_.size();
    for (size_t column = width; column-- > 0;) {
      if (is_answer_column(names_[column]) && std::ranges::count(text_columns_, column) == 0) drop(column);
    }
    return names_.size() < width;
  }

  /// Those that an earlier run put into a text file.
  void drop_formula_guards() {
    for (SheetRow& row : sheet_.rows) {
      for (SheetCell& cell : row.cells) cell.text = std::string(without_formula_guard(cell.text));
    }
  }

  /// An amount that was merged over two rows must not count twice. Returns how many cells that empties.
  size_t drop_echoed_numbers() {
    size_t dropped = 0;
    for (SheetRow& row : sheet_.rows) {
      dropped += std::erase_if(row.cells, [&](const SheetCell& cell) {
        return cell.is_echo && cell.kind == CellKind::number && std::ranges::count(text_columns_, cell.column) == 0;
      });
    }
    return dropped;
  }

  /// The header that tells `update` where the text is, if it would not find it alone.
  std::optional<std::string> pointer_to_text(const ReadRequest& of_update) const {
    const auto finds_text = [&](const std::string& last_header) {
      Names all = names_;
      all.push_back(last_header);
      const Found found = find_parts(all, of_update).text;
      return found.columns == text_columns_ && !found.in_doubt && found.naming != Naming::none;
    };
    if (text_columns_.empty() || finds_text("")) return std::nullopt;
    Names names;
    Names numbers;
    for (const size_t column : text_columns_) {
      names.push_back(names_[column]);
      numbers.push_back(std::to_string(column + 1));
    }
    const std::string by_name = fmt::format("{} {}", annotation::text_from, join(names, ","));
    return finds_text(by_name) ? by_name : fmt::format("{} {}", annotation::text_from, join(numbers, ","));
  }

  OutputTable with(const AnswerColumns& columns, const std::map<uint64_t, Answer>& answers,
                   const std::optional<std::string>& last_header) && {
    const size_t first = names_.size();
    const auto append = [&](SheetRow& row, std::vector<SheetCell> cells) {
      std::erase_if(row.cells, [&](const SheetCell& cell) { return cell.column >= first; });
      for (uint32_t place = 0; place < cells.size(); ++place) {
        cells[place].column = first + place;
        row.cells.push_back(std::move(cells[place]));
      }
    };
    std::vector<SheetCell> header = columns.header();
    if (last_header) header.push_back({0, *last_header});
    sheet_.width = first + header.size();
    append(sheet_.rows[header_], header);
    const auto first_format = static_cast<uint32_t>(sheet_.formats.size());
    std::ranges::copy(AnswerColumns::formats, std::back_inserter(sheet_.formats));
    for (SheetRow& row : sheet_.rows) {
      const auto answer = answers.find(row.line);
      if (answer == answers.end() || is_blank_row(row)) continue;
      std::vector<SheetCell> cells = columns.cells_of(answer->second, first_format);
      cells.resize(header.size());
      append(row, std::move(cells));
    }
    return {std::move(sheet_), header_};
  }

 private:
  /// With --format lines, all the cells of a sheet's row are its text.
  void take_lines_whole() {
    while (names_.size() < sheet_.width) {
      text_columns_.push_back(names_.size());
      names_.push_back(fmt::format("column {}", names_.size() + 1));
    }
  }

  void drop(size_t column) {
    names_.erase(names_.begin() + static_cast<ptrdiff_t>(column));
    for (size_t& text : text_columns_) text -= text > column ? 1 : 0;
    for (SheetRow& row : std::span(sheet_.rows).subspan(header_)) {
      std::erase_if(row.cells, [&](const SheetCell& cell) { return cell.column == column; });
      for (SheetCell& cell : row.cells) cell.column -= cell.column > column ? 1 : 0;
    }
  }

  Sheet sheet_;
  Names names_;
  std::vector<size_t> text_columns_;
  size_t header_ = 0;
};

std::string count_statuses(const OutputTable& table, const std::map<uint64_t, Answer>& answers) {
  std::map<Status, uint64_t> counts;
  for (const SheetRow& row : table.sheet.rows) {
    if (answers.contains(row.line) && !is_blank_row(row)) ++counts[answers.at(row.line).status];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts)
    parts.push_back(fmt::format("{} {}", count_of(count, "row"), name_of(status)));
  return parts.empty() ? "no rows" : join(parts, ", ");
}

}  // namespace

void annotate(const Classifier& classifier, const AnswerOptions& options, const std::string& data,
              const Options& layout, const std::string& output) {
  TableOutput file(output);
  const Answerer answerer(classifier, options, console());
  ReadRequest request = classifier.request_for(data, layout, Purpose::predict, answerer.ranked());
  request.keeps_table = true;
  RecordSource source(std::move(request));
  const Format format = source.layout().format;
  if (format != Format::table && format != Format::tsv && format != Format::lines) {
    fail("{}: --annotate needs a table or lines of text, and this is {}; use --csv or --json", source.name(),
         source.layout().describe(Purpose::predict));
  }
  std::map<uint64_t, Answer> answers;
  classifier.read_batches(source, console(), [&](const RecordBlock& block, const Batch& batch) {
    return [&, of_block = answerer.answer(batch)] {
      for (size_t row = 0; row < of_block.size(); ++row) answers.emplace(block.records[row].line, of_block[row]);
    };
  });

  OwnTable own(source.take_table(), source.layout());
  if (const size_t emptied = own.drop_echoed_numbers(); emptied > 0) {
    console().warn(fmt::format("{}: {} under a merged number left empty, so that sums stay right", source.name(),
                               count_of(emptied, "cell")));
  }
  if (own.drop_answer_columns()) {
    if (source.layout().sheet.empty()) own.drop_formula_guards();
    console().warn(source.name() + ": its dyad_ columns, with any corrections in them, are not in the new table");
  }
  const auto pointer =
      own.pointer_to_text(classifier.request_for(output, Options(layout_option_specs()), Purpose::train));
  const AnswerColumns columns{.guesses = answerer.width(),
                              .with_names = classifier.schema.classes.size() > 0,
                              .with_coarse = options.back_off,
                              .has_probabilities = classifier.confidence().has_value(),
                              .separator = set_separator(classifier, options, layout)};
  OutputTable table = std::move(own).with(columns, answers, pointer);
  const std::string statuses = count_statuses(table, answers);
  const bool has_own_delimiter = source.layout().sheet.empty() && source.layout().delimiter != '\n' &&
                                 (source.layout().delimiter != '\t' || (named_as_csv(data) && format == Format::table));
  file.write(std::move(table), has_own_delimiter ? source.layout().delimiter : ',');
  tell(fmt::format("wrote {}: {}", output, statuses));
}

}  // namespace dyad::cli
