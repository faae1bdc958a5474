#include "core/input/record_splitter.h"

#include <algorithm>
#include <span>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/encoding.h"
#include "core/input/json_row.h"
#include "core/input/libsvm.h"
#include "core/input/limits.h"

namespace dyad {
namespace {

bool is_quoted(std::string_view cell) { return cell.size() >= 2 && cell.front() == '"' && cell.back() == '"'; }

class Splitter {
 public:
  Splitter(const Layout& layout, const ReadRequest& request, const std::string& file, RecordBlock& block)
      : layout_(layout),
        request_(request),
        file_(file),
        block_(block),
        predicting_(request.purpose == Purpose::predict) {}

  void add(uint64_t line, RowCells cells) {
    line_ = line;
    if (layout_.has_cells()) return add_cells(cells);
    const std::string_view content = trim(cells[0]);
    if (content == "\x1a" || (content.empty() && !predicting_)) return;
    if (layout_.format == Format::libsvm) add_libsvm(content);
    if (layout_.format == Format::tsv) add_tabbed(cells[0]);
    if (layout_.format == Format::fasttext) add_fasttext(content);
    if (layout_.format == Format::json_lines) add_json(content);
  }

 private:
  /// Keeps what `write` appends to the block's buffer.
  template <class Write>
  std::string_view kept(const Write& write) {
    const size_t start = block_.cells.size();
    write(block_.cells);
    return std::string_view(block_.cells).substr(start);
  }

  void add_libsvm(std::string_view line) {
    if (line.starts_with('#')) return;
    auto [labels, features] = split_libsvm_line(line);
    while (!labels.empty()) add_label(take_libsvm_label(labels));
    add_row(features);
  }

  void add_tabbed(std::string_view line) {
    if (line.find('\t') == std::string_view::npos) {
      if (!predicting_)
        fail_at(file_, line_, "expected label<TAB>text, but there is no tab in {}", excerpt(trim(line)));
      return add_row(trim(line));
    }
    const std::string_view label = trim(take_until(line, '\t'));
    // Some programs quote every cell. A quote round the label alone is part of it.
    add_label(is_quoted(label) && is_quoted(trim(line)) ? trim(label.substr(1, label.size() - 2)) : label);
    add_row(trim(line));
  }

  void add_fasttext(std::string_view line) {
    add_row(trim(kept([&](std::string& text) {
      for (std::string_view word = take_token(line); !word.empty(); word = take_token(line)) {
        if (word.starts_with(fasttext_prefix)) {
          // A no-break space ends a label too.
          const size_t end = std::min(word.find("\xC2\xA0"), word.size());
          add_label(word.substr(fasttext_prefix.size(), end - fasttext_prefix.size()));
          line = {word.data() + end, line.data() + line.size()};
          line = trim(line);
        } else {
          text.append(word).push_back(' ');
        }
      }
    })));
  }

  void add_json(std::string_view line) {
    if (line.empty()) return add_row({});
    const std::vector<JsonField> fields = parse_json_row(line, file_, line_);
    const auto values_of = [&](size_t column) -> std::span<const std::string> {
      const auto field = std::find_if(fields.begin(), fields.end(),
                                      [&](const JsonField& each) { return each.name == layout_.columns[column]; });
      if (field == fields.end()) return {};
      if (field->is_nested)
        fail_at(file_, line_, "{} holds an object or nested lists; there must be one flat object a line",
                excerpt(field->name));
      return field->values;
    };
    const auto joined = [&](std::span<const size_t> columns) {
      return trim(kept([&](std::string& text) {
        for (const size_t column : columns) {
          for (const std::string& value : values_of(column)) text.append(value).push_back('\n');
        }
      }));
    };
    if (layout_.label_column) {
      for (const std::string& label : values_of(*layout_.label_column))
        add_label(trim(kept([&](std::string& text) { text += label; })));
    }
    const std::string_view body = joined(layout_.text_columns);
    add_row(body, layout_.id_column ? joined({&*layout_.id_column, 1}) : "");
  }

  void add_cells(RowCells cells) {
    while (!cells.empty() && cells.back().empty()) cells = cells.first(cells.size() - 1);
    if (cells.size() > layout_.columns.size()) {
      fail_at(file_, line_, "the row has {} cells but the header has {}; a cell that holds the separator needs quotes",
              cells.size(), layout_.columns.size());
    }
    if (cells.empty() && !predicting_) return;
    const auto cell = [&](std::optional<size_t> column) {
      return column && *column < cells.size() ? cells[*column] : "";
    };
    const auto is_heading = [&](std::optional<size_t> column) {
      return column && cell(column) == layout_.columns[*column];
    };
    if (layout_.format == Format::table && is_heading(layout_.label_column) && is_heading(layout_.text_columns[0]))
      return;
    add_label(cell(layout_.label_column));
    const std::string_view body = kept([&, start = block_.cells.size()](std::string& text) {
      for (const size_t column : layout_.text_columns) {
        if (text.size() > start) text += '\n';
        text += cell(column);
      }
    });
    add_row(body, cell(layout_.id_column));
  }

  void add_label(std::string_view label) {
    if (label.empty() || predicting_) return;
    if (labels_.size() == limits::row_labels)
      fail_at(file_, line_, "the row has over {}", count_of(limits::row_labels, "label"));
    if (std::find(labels_.begin(), labels_.end(), label) == labels_.end()) labels_.push_back(label);
  }

  /// Takes the labels added since the last row.
  void add_row(std::string_view body, std::string_view id = {}) {
    ++block_.counts.rows;
    if (predicting_) return block_.records.push_back({line_, {}, body, id});
    if (labels_.empty()) ++block_.counts.unlabelled;
    if (labels_.size() > 1) {
      ++block_.counts.multi_labelled;
      const std::string& policy = request_.layout.text("multi_label");
      if (policy == "error") fail_at(file_, line_, "the row has several labels");
      if (policy == "first") labels_.resize(1);
      if (labels_.size() * body.size() > limits::row_bytes) {
        fail_at(file_, line_, "taken once for each label, the row is longer than {}", format_bytes(limits::row_bytes));
      }
    }
    for (size_t place = 0; place < labels_.size(); ++place)
      block_.records.push_back({line_, labels_[place], body, id, place > 0});
    labels_.clear();
  }

  const Layout& layout_;
  const ReadRequest& request_;
  const std::string& file_;
  RecordBlock& block_;
  bool predicting_;
  uint64_t line_ = 0;
  std::vector<std::string_view> labels_;
};

}  // namespace

void split_records(const RowSource& source, const ReadRequest& request, RecordBlock& block) {
  const Layout& layout = source.layout();
  block.records.clear();
  block.counts = {};
  block.counts.legacy_lines = repair_legacy_lines(block.text);
  // Each part of a row fits in the row's own length, with a separator.
  block.cells.clear();
  if (layout.format != Format::libsvm && layout.format != Format::tsv)
    block.cells.reserve((2 + layout.text_columns.size()) * 2 * (block.text.size() + 1));
  Splitter splitter(layout, request, source.name(), block);
  source.for_each_row(block, [&](uint64_t line, RowCells cells) { splitter.add(line, cells); });
}

}  // namespace dyad
