#include "core/input/corpus.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/corpus_builder.h"

namespace dyad {
namespace {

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
  CorpusBuilder builder(source.name());
  read_blocks(source, terms, observer, [&](const TermBlock& block) { return [&] { builder.add(block); }; });
  if (builder.empty_rows > 0) {
    observer.warn(fmt::format("{}: {} with a label but no term, the first on line {}", source.name(),
                              count_of(builder.empty_rows, "row"), builder.first_empty_line));
  }
  Corpus corpus = std::move(builder).build(source.layout().content(), terms);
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
    return Options(std::move(specs)).with_stored(parse_settings(split(text, '\n')));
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
