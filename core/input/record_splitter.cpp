#include "core/input/record_splitter.h"

#include <algorithm>
#include <span>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/data/dataset.h"
#include "core/data/label_forms.h"
#include "core/input/annotation.h"
#include "core/input/columns.h"
#include "core/input/json_row.h"
#include "core/input/libsvm.h"
#include "core/input/limits.h"

namespace dyad {
namespace {

using Cells = std::span<const std::string_view>;

/// As pandas, JSON and PostgreSQL write a list.
bool is_in_brackets(std::string_view cell) {
  if (!cell.starts_with('[') && !cell.starts_with('{')) return false;
  const char closing = cell[0] == '[' ? ']' : '}';
  return cell.back() == closing && (cell.find(closing) == cell.size() - 1 || cell[1] == '\'' || cell[1] == '"');
}

/// With its quotes; empty if the text begins with none.
std::string_view leading_quotation(std::string_view text) {
  text = trim(text);
  const size_t end = text.starts_with('\'') || text.starts_with('"') ? text.find(text[0], 1) : text.npos;
  return text.substr(0, end == text.npos ? 0 : end + 1);
}

class Splitter {
 public:
  Splitter(const RowSource& source, const ReadRequest& request, RecordBlock& block)
      : layout_(source.layout()),
        request_(request),
        file_(source.name()),
        block_(block),
        predicting_(request.purpose == Purpose::predict),
        is_answers_(std::ranges::count(layout_.columns, "guess_1") +
                        std::ranges::count(layout_.columns, annotation::label) >
                    0),
        has_corrections_(is_same_name(layout_.label_column_name(), annotation::label)),
        coarse_column_(std::ranges::find(layout_.columns, plain_name(annotation::coarse), plain_name) -
                       layout_.columns.begin()),
        label_separator_(character_named(request.layout.text("label_separator"))),
        keeps_empty_sets_(request.layout.flag("empty_sets")) {
    if (has_corrections_ && label_separator_.empty()) label_separator_ = request.annotated_separator;
  }

  void add(uint64_t line, Cells cells) {
    line_ = line;
    const bool is_blank_row = std::ranges::all_of(cells, &std::string_view::empty);
    // DOS ends a file with this character.
    if (cells.size() == 1 && cells[0] == "\x1a") return;
    if (is_blank_row && !predicting_) {
      ++block_.counts.blank_lines;
    } else if (layout_.format == Format::lines && !predicting_) {
      add_labels(cells[0]);
      add_row({});
    } else if (is_blank_row || layout_.format == Format::lines) {
      add_row(cells[0]);
      block_.records.back().is_blank = is_blank_row;
    } else if (layout_.format == Format::libsvm) {
      add_libsvm(cells[0]);
    } else if (layout_.format == Format::tsv) {
      add_tabbed(cells);
    } else if (layout_.format == Format::fasttext) {
      add_fasttext(cells[0]);
    } else if (layout_.format == Format::json_lines) {
      add_json(cells[0]);
    } else {
      add_cells(cells);
    }
  }

 private:
  std::string_view kept(std::string text) { return trim(block_.cells.emplace_back(std::move(text))); }

  void add_libsvm(std::string_view line) {
    if (line.starts_with('#')) return;
    auto [labels, features] = split_libsvm_line(line);
    while (!labels.empty()) add_labels(take_libsvm_label(labels), true);
    add_row(features);
  }

  void add_tabbed(Cells cells) {
    if (cells.size() == 1) {
      if (!predicting_) fail_at(file_, line_, "expected label<TAB>text, but there is no tab in {}", excerpt(cells[0]));
      if (cells[0].starts_with('"') && std::ranges::count(cells[0], '"') % 2 == 1 && layout_.quotes != Quotes::none)
        block_.counts.notice(
            line_, "the line was answered alone; if its quote opens a cell of several lines, give --quotes csv");
      if (layout_.columns.size() > 1)
        block_.counts.notice(line_, "a line with no tab, among lines that have one, was answered too");
      return add_row(cells[0]);
    }
    const StringTable& known = request_.known_labels;
    if (predicting_ && known.size() > 0 && !cells[0].empty() && known.find(usual_form(cells[0], known, false)) == no_id)
      block_.counts.notice(
          line_,
          "what stands before the tab is no label of the model, and was ignored; --format lines takes whole lines");
    add_labels(cells[0]);
    add_row(trim({cells[1].begin(), cells.back().end()}));
  }

  void add_fasttext(std::string_view line) {
    const size_t tab = line.find('\t');
    const std::string_view before_tab =
        trim(line.substr(0, tab == line.npos || !line.starts_with(fasttext_prefix) ? 0 : tab));
    if (!before_tab.empty() && !before_tab.substr(before_tab.rfind(' ') + 1).starts_with(fasttext_prefix))
      block_.counts.notice(line_, "the label ends at its first space, and not at the tab");
    std::string text;
    for (std::string_view word = take_token(line); !word.empty(); word = take_token(line)) {
      if (!word.starts_with(fasttext_prefix)) {
        text.append(word).push_back(' ');
        continue;
      }
      // A no-break space ends a label too.
      word = word.substr(0, word.find("\xC2\xA0"));
      if (word.find(fasttext_prefix, 1) != word.npos && label_separator_.empty())
        block_.counts.notice(line_,
                             "a label holds __label__; only spaces part labels, unless --label-separator is given");
      add_labels(word.substr(fasttext_prefix.size()));
      line = trim({word.end(), line.end()});
    }
    add_row(kept(std::move(text)));
  }

  void add_json(std::string_view line) {
    const std::vector<JsonField> fields = parse_json_row(line, file_, line_);
    const auto field_of = [&](std::optional<size_t> column) -> const JsonField& {
      static const JsonField none;
      if (!column) return none;
      const std::string& name = layout_.columns[*column];
      auto field = std::ranges::find(fields, name, &JsonField::name);
      if (field == fields.end()) {
        field = std::ranges::find_if(fields, [&](const JsonField& other) {
          return is_same_name(other.name, name) && std::ranges::count(layout_.columns, other.name) == 0;
        });
      }
      if (field == fields.end() && column != layout_.label_column)
        block_.counts.notice(line_, "a row lacks the key of a text or of the id; see --text-column and --id-column");
      if (field == fields.end()) return none;
      if (field->is_nested)
        fail_at(file_, line_, "{} holds an object or nested lists; there must be one flat object a line",
                excerpt(field->name));
      return *field;
    };
    const JsonField& labels = field_of(layout_.label_column);
    for (const std::string& label : labels.values) add_labels(kept(label), labels.has_number);
    std::string text;
    for (const size_t column : layout_.text_columns) {
      for (const std::string& value : field_of(column).values) text.append(value).push_back('\n');
    }
    add_row(kept(std::move(text)), kept(join(field_of(layout_.id_column).values, "\n")));
  }

  /// As where exports were joined with cat. Two cells tell.
  bool is_header_again(Cells cells) const {
    if (layout_.text_columns.empty()) return false;
    const size_t text = layout_.text_columns[0];
    const size_t other = layout_.label_column.value_or(text == 0 ? 1 : 0);
    if (layout_.header_bytes == 0 || std::max(text, other) >= cells.size()) return false;
    if (is_same_name(cells[text], layout_.columns[text]) && is_same_name(cells[other], layout_.columns[other]))
      return true;
    const auto is_name = [&](std::string_view cell) {
      return !cell.empty() &&
             std::ranges::any_of(layout_.columns, [&](const auto& name) { return is_same_name(name, cell); });
    };
    if (is_name(cells[text]) && is_name(cells[other]) && cells[text] != cells[other])
      fail_at(file_, line_, "the header comes again with its columns in another order");
    return false;
  }

  /// The table may have been through a program that takes codes for numbers, column by column.
  std::string_view corrected_label(std::string_view label, std::string_view coarse) {
    const auto number = parse_number<double>(label);
    if (!label.empty() && (label == coarse || (number && number == parse_number<double>(coarse)))) {
      block_.counts.notice(line_, "a coarse answer is no label; to make it one, empty its cell in dyad_coarse");
      return {};
    }
    const std::vector<std::string> spellings = spellings_of_number(label, request_.known_labels);
    if (spellings.size() > 1) {
      block_.counts.notice(line_,
                           "a code was taken as it stands, but Dyad knows it with more zeros too, which a spreadsheet "
                           "takes off in CSV; check it, and annotate to .xlsx, where codes stay text");
    }
    if (spellings.size() != 1 || spellings[0] == label) return label;
    block_.counts.notice(line_, "a code had become a number, and got back the spelling that Dyad knows");
    return kept(spellings[0]);
  }

  void add_cells(Cells cells) {
    while (cells.back().empty()) cells = cells.first(cells.size() - 1);
    if (cells.size() > layout_.columns.size()) {
      fail_at(file_, line_,
              "the row has {} cells but the {} has {}; a cell that holds the separator needs quotes, or see "
              "--delimiter and --format",
              cells.size(), layout_.header_bytes > 0 ? "header" : "first", layout_.columns.size());
    }
    if (is_header_again(cells)) return block_.counts.notice(line_, "a repeated header was skipped");
    const auto cell = [&](std::optional<size_t> column) {
      const std::string_view text = column && *column < cells.size() ? cells[*column] : "";
      return is_answers_ && request_.known_labels.find(text) == no_id ? without_formula_guard(text) : text;
    };
    const std::string_view labels = cell(layout_.label_column);
    add_labels(has_corrections_ ? corrected_label(labels, cell(coarse_column_)) : labels);
    std::string_view body;
    for (const size_t column : layout_.text_columns)
      body = body.empty() ? cell(column) : kept(fmt::format("{}\n{}", body, cell(column)));
    add_row(body, cell(layout_.id_column));
  }

  void add_labels(std::string_view cell, bool is_number = false) {
    const bool is_list = !label_separator_.empty() && is_in_brackets(cell);
    if (is_list) cell = cell.substr(1, cell.size() - 2);
    while (!cell.empty() && !predicting_) {
      const std::string_view quoted = is_list ? leading_quotation(cell) : std::string_view();
      if (!quoted.empty()) cell = {quoted.end(), cell.end()};
      const size_t end = label_separator_.empty() ? cell.size() : std::min(cell.find(label_separator_), cell.size());
      std::string_view label = trim(quoted.empty() ? cell.substr(0, end) : quoted.substr(1, quoted.size() - 2));
      cell.remove_prefix(std::min(end + label_separator_.size(), cell.size()));
      if (layout_.format == Format::fasttext && !label_separator_.empty() && label.starts_with(fasttext_prefix))
        label.remove_prefix(fasttext_prefix.size());
      if (std::string usual = usual_form(label, request_.known_labels, is_number); usual != label)
        label = kept(std::move(usual));
      if (labels_.size() == limits::row_labels)
        fail_at(file_, line_, "the row has over {}", count_of(limits::row_labels, "label"));
      if (!label.empty() && std::ranges::count(labels_, label) == 0) labels_.push_back(label);
    }
  }

  /// Takes the labels added since the last row.
  void add_row(std::string_view body, std::string_view id = {}) {
    ++block_.counts.rows;
    const bool is_empty = body.empty() && layout_.format != Format::folder && !request_.has_vectors();
    if (is_empty && predicting_) block_.counts.notice(line_, request_.empty_row_warning);
    if (predicting_) return block_.records.push_back({line_, {}, body, id, false, block_.counts.rows});
    if (is_empty && !labels_.empty() && layout_.content() == Content::text)
      block_.counts.notice(line_, "a row with a label and no text was kept");
    if (labels_.size() == 1 && are_usual_names(labels_[0], body))
      block_.counts.notice(line_, "a line that looks like a header was kept as a row");
    if (labels_.empty() && keeps_empty_sets_) labels_.emplace_back();
    if (labels_.empty()) ++block_.counts.unlabelled;
    if (labels_.size() > 1) {
      ++block_.counts.multi_labelled;
      const std::string& policy = request_.layout.text("multi_label");
      if (policy == "error") fail_at(file_, line_, "the row has several labels");
      if (policy == "first") labels_.resize(1);
      if (policy == "each" && labels_.size() * body.size() > limits::row_bytes) {
        fail_at(file_, line_, "taken once for each label, the row is longer than {}", format_bytes(limits::row_bytes));
      }
    }
    for (size_t place = 0; place < labels_.size(); ++place)
      block_.records.push_back({line_, labels_[place], body, id, place > 0, block_.counts.rows});
    labels_.clear();
  }

  const Layout& layout_;
  const ReadRequest& request_;
  const std::string& file_;
  RecordBlock& block_;
  bool predicting_;
  /// The table is one that `predict` wrote.
  bool is_answers_;
  bool has_corrections_;
  /// Past the last if there is none.
  size_t coarse_column_;
  std::string label_separator_;
  bool keeps_empty_sets_;
  uint64_t line_ = 0;
  std::vector<std::string_view> labels_;
};

}  // namespace

void split_records(const RowSource& source, const ReadRequest& request, RecordBlock& block) {
  block.records.clear();
  block.cells.clear();
  Splitter splitter(source, request, block);
  block.for_each_row([&](uint64_t line, Cells cells) { splitter.add(line, cells); });
}

}  // namespace dyad
