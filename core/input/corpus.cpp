#include "core/input/corpus.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/strings.h"
#include "core/data/key_numbering.h"
#include "core/input/term_reader.h"

namespace dyad {
namespace {

/// Sorts the items, and returns for each old place the new one.
template <class Item>
std::vector<uint32_t> sort_and_renumber(std::vector<Item>& items) {
  std::vector<std::pair<Item, uint32_t>> sorted;
  sorted.reserve(items.size());
  for (uint32_t place = 0; place < items.size(); ++place) sorted.emplace_back(std::move(items[place]), place);
  std::sort(sorted.begin(), sorted.end());
  std::vector<uint32_t> places(items.size());
  for (uint32_t place = 0; place < items.size(); ++place) {
    items[place] = std::move(sorted[place].first);
    places[sorted[place].second] = place;
  }
  return places;
}

/// Numbers terms and labels as they come, and puts them in order at the end.
class CorpusBuilder {
 public:
  uint64_t empty_rows = 0;
  uint64_t first_empty_line = 0;

  void add(const TermBlock& block) {
    for (size_t index = 0; index < block.records.size(); ++index) {
      const std::string_view label = block.records[index].label;
      row_labels_.push_back(label_numbers_.number(hash_bytes(label)));
      if (row_labels_.back() == labels_.size()) labels_.emplace_back(label);
      for (const TermEntry& entry : block.row(index)) {
        const uint32_t term = term_numbers_.number(entry.key);
        if (!block.names.empty() && term == names_.size()) names_.emplace_back(&block.names[entry.name]);
        rows_.add(term, entry.value);
      }
      rows_.end_row();
      if (block.row(index).empty() && empty_rows++ == 0) first_empty_line = block.records[index].line;
    }
  }

  Corpus build() && {
    std::vector<uint64_t> keys = term_numbers_.keys();
    const std::vector<uint32_t> columns = sort_and_renumber(keys);
    const std::vector<uint32_t> classes = sort_and_renumber(labels_);
    parallel_for(rows_.ids.size(), 1 << 16, [&](size_t entry) { rows_.ids[entry] = columns[rows_.ids[entry]]; });
    for (uint32_t& label : row_labels_) label = classes[label];
    std::vector<std::string_view> names(names_.size());
    for (size_t term = 0; term < names.size(); ++term) names[columns[term]] = names_[term];

    Corpus corpus;
    corpus.schema.vocabulary = Vocabulary(std::move(keys), StringTable::of(names));
    corpus.schema.labels = StringTable::of(labels_);
    corpus.data = {std::move(rows_).build(corpus.schema.vocabulary.size()), std::move(row_labels_),
                   static_cast<uint32_t>(labels_.size())};
    return corpus;
  }

 private:
  KeyNumbering term_numbers_;
  KeyNumbering label_numbers_;
  std::vector<std::string> names_;
  std::vector<std::string> labels_;
  std::vector<uint32_t> row_labels_;
  SparseBuilder<float> rows_;
};

/// Whether feature 0 is a whole number on every row, and differs between all rows that are not copies.
bool feature_zero_is_row_id(const Corpus& corpus) {
  const SparseRows& rows = corpus.data.rows;
  if (corpus.schema.content != Content::vectors || corpus.schema.vocabulary.find(0) != 0 || rows.size() < 2)
    return false;
  std::vector<float> ids;
  for (size_t index = 0; index < rows.size(); ++index) {
    // A row with the id 0 has lost the feature, like every zero.
    const float id = !rows[index].empty() && rows[index].ids[0] == 0 ? rows[index].values[0] : 0;
    if (id != std::floor(id)) return false;
    if (ids.empty() || ids.back() != id) ids.push_back(id);
  }
  std::sort(ids.begin(), ids.end());
  const bool distinct = std::adjacent_find(ids.begin(), ids.end()) == ids.end();
  return distinct && 10 * ids.size() > rows.size() && ids.size() > 1 && ids.back() > 1;
}

}  // namespace

Corpus read_corpus(const ReadRequest& request, const Options& terms, const Observer& observer) {
  RecordSource source(request);
  CorpusBuilder builder;
  read_blocks(source, terms, observer, [&](const TermBlock& block) { return [&] { builder.add(block); }; });
  if (builder.empty_rows > 0) {
    observer.warn(fmt::format("{}: {} with a label but no term, the first on line {}", source.name(),
                              count_of(builder.empty_rows, "row"), builder.first_empty_line));
  }
  Corpus corpus = std::move(builder).build();
  corpus.schema.content = source.layout().content();
  corpus.schema.terms = terms;
  corpus.schema.label_column = source.layout().label_column_name();
  corpus.schema.text_columns = source.layout().text_column_names();

  const Dataset& data = corpus.data;
  observer.note(fmt::format("read {} as {}: {}, {}, {}", source.name(), source.layout().describe(),
                            count_of(data.size(), "row"), count_of(data.class_count, "class", "classes"),
                            count_of(data.term_count(), "term")));
  if (data.size() >= 10 && data.class_count > 0.95 * static_cast<double>(data.size())) {
    observer.warn(source.name() + ": nearly every row has a label of its own; is the label in the right column?");
  }
  if (feature_zero_is_row_id(corpus)) {
    observer.warn(
        fmt::format("{}: feature 0 differs on every row; if it is a row id, give --drop-feature-zero", source.name()));
  }
  return corpus;
}

void save_options(ModelWriter& writer, const std::string& name, const Options& options) {
  std::vector<std::string> assignments;
  for (const auto& [key, value] : options.settings()) assignments.push_back(fmt::format("{}={}", key, value));
  writer.put_text(name, join(assignments, "\n"));
}

Options load_options(const ModelReader& reader, const std::string& name, std::vector<OptionSpec> specs) {
  const std::string_view text = reader.text(name);
  try {
    return Options(std::move(specs), parse_settings(split(text, '\n')));
  } catch (const Error& error) {
    fail("{}: the model is damaged, or from a newer Dyad: {}", reader.path(), error.what());
  }
}

void Schema::save(ModelWriter& writer) const {
  writer.put_text("input.content", content == Content::text ? "text" : "vectors");
  save_options(writer, "input.terms", terms);
  writer.put_text("input.label_column", label_column);
  writer.put_text("input.text_columns", text_columns);
  vocabulary.save(writer);
  labels.save(writer, "labels");
}

Schema Schema::load(const ModelReader& reader) {
  Schema schema{reader.text("input.content") == "text" ? Content::text : Content::vectors,
                load_options(reader, "input.terms", term_option_specs()),
                Vocabulary::load(reader),
                StringTable::load(reader, "labels"),
                std::string(reader.text("input.label_column")),
                std::string(reader.text("input.text_columns"))};
  reader.require(schema.labels.size() > 0, "labels");
  return schema;
}

}  // namespace dyad
