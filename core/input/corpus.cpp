#include "core/input/corpus.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/corpus_builder.h"

namespace dyad {
namespace {

/// Whether feature 0 is a whole number on every row, and differs between all rows that are not copies.
bool feature_zero_is_row_id(const Schema& schema, const SparseRows& rows) {
  if (schema.content != Content::vectors || schema.vocabulary.find(0) != 0 || rows.size() < 2) return false;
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

LabelledBatch read_labelled_batch(const ReadRequest& request, const Options& terms, const Observer& observer) {
  RecordSource source(request);
  CorpusBuilder builder(source.name(), source.keeps_text());
  read_blocks(source, terms, observer, [&](const TermBlock& block) { return [&] { builder.add(block); }; });
  if (builder.empty_rows > 0) {
    observer.warn(fmt::format("{}: {} with a label but no term, the first on line {}", source.name(),
                              count_of(builder.empty_rows, "row"), builder.first_empty_line));
  }
  LabelledBatch read = std::move(builder).build(source.layout().content(), terms);
  read.schema.label_column = source.layout().label_column_name();
  read.schema.text_columns = source.layout().text_column_names();

  const size_t labelled = read.batch.labels.ids.size();
  const size_t classes = read.schema.labels.size();
  observer.note(fmt::format("read {} as {}: {}, {}, {}", source.name(), source.layout().describe(),
                            count_of(labelled, "row"), count_of(classes, "class", "classes"),
                            count_of(read.schema.vocabulary.size(), "term")));
  if (labelled >= 10 && static_cast<double>(classes) > 0.95 * static_cast<double>(labelled)) {
    observer.warn(source.name() + ": nearly every row has a label of its own; is the label in the right column?");
  }
  if (feature_zero_is_row_id(read.schema, read.batch.terms)) {
    observer.warn(
        fmt::format("{}: feature 0 differs on every row; if it is a row id, give --drop-feature-zero", source.name()));
  }
  return read;
}

Corpus read_corpus(const ReadRequest& request, const Options& terms, const Observer& observer) {
  return read_labelled_batch(request, terms, observer).flattened();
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

void Schema::require_content(Content given) const {
  if (given == content) return;
  fail("the model was trained on {}",
       content == Content::text ? "text, but these rows are numbers" : "numbers, but these rows are text");
}

void Schema::save(ModelWriter& writer) const {
  writer.put_text("input.content", content == Content::text ? "text" : "vectors");
  save_options(writer, "input.terms", terms);
  writer.put_text("input.label_column", label_column);
  writer.put_text("input.text_columns", text_columns);
  vocabulary.save(writer);
  labels.save(writer, "labels");
  classes.save(writer);
}

Schema Schema::load(const ModelReader& reader) {
  Schema schema{reader.text("input.content") == "text" ? Content::text : Content::vectors,
                load_options(reader, "input.terms", term_option_specs()),
                Vocabulary::load(reader),
                StringTable::load(reader, "labels"),
                std::string(reader.text("input.label_column")),
                std::string(reader.text("input.text_columns")),
                ClassTable::load(reader)};
  reader.require(schema.labels.size() > 0, "labels");
  return schema;
}

}  // namespace dyad
