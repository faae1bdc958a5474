#include "core/input/corpus.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/data/doubts.h"
#include "core/input/corpus_builder.h"
#include "core/input/given_vectors.h"

namespace dyad {

LabelledBatch read_labelled_batch(const ReadRequest& request, const Options& terms, const Observer& observer,
                                  const std::function<void(const RecordBlock&)>& visit) {
  ReadRequest once_a_row = request;
  once_a_row.skips_copies = true;
  RecordSource source(std::move(once_a_row));
  const bool encodes = names_encoder(terms) && source.layout().content() == Content::text;
  CorpusBuilder builder(source.name(), source.keeps_text() || encodes);
  std::optional<GivenVectors> given;
  if (request.has_vectors()) given.emplace(request);
  std::vector<uint32_t> vector_of_row;
  read_blocks(source, terms, observer, [&](const TermBlock& block) {
    return [&] {
      builder.add(block);
      if (visit) visit(block);
      if (!given) return;
      const std::vector<uint32_t> numbers = given->take(block);
      std::ranges::unique_copy(numbers, std::back_inserter(vector_of_row));
    };
  });
  if (given) given->finish();
  if (builder.empty_rows > 0 && !given) {
    observer.warn(fmt::format("{}: {} with a label but no term, the first on line {}", source.name(),
                              count_of(builder.empty_rows, "row"), builder.first_empty_line));
  }
  LabelledBatch read = std::move(builder).build(source.layout().content(), terms);
  if (given) {
    read.batch.vectors = given->all().select(vector_of_row);
    const size_t zeros =
        std::ranges::count_if(vector_of_row, [&](uint32_t row) { return is_zeros(given->all()[row]); });
    if (zeros > 0) {
      observer.warn(fmt::format("{}: {} with only zeros, which stand for no vector", request.layout.text("vectors"),
                                count_of(zeros, "row")));
    }
  }
  read.schema.label_column = source.layout().label_column_name();
  read.schema.text_columns = source.layout().text_column_names();
  read.schema.note_sets(request.layout);

  const size_t rows = read.schema.takes_sets ? read.batch.size() : read.batch.labels.ids.size();
  observer.note(fmt::format("read {}, {}, {}", count_of(rows, "row"),
                            count_of(read.schema.label_count(), "class", "classes"),
                            count_of(read.schema.vocabulary.size(), "term")));
  for (const std::string& doubt :
       doubts_about_rows(read.batch, read.schema.vocabulary, read.schema.labels, request.known_labels))
    observer.warn(fmt::format("{}: {}", source.name(), doubt));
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

std::vector<std::string> Schema::label_list() const {
  std::vector<std::string> list = labels.to_vector();
  list.erase(list.begin(), list.begin() + first_label());
  return list;
}

void Schema::note_sets(const Options& layout) {
  takes_sets = layout.text("multi_label") == "set";
  label_separator = takes_sets ? layout.text("label_separator") : "";
  if (layout.flag("empty_sets") && !takes_sets) fail("--empty-sets needs a model with --multi-label set");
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
  if (vector_size > 0) writer.put_value("input.vector_size", vector_size);
  if (takes_sets) writer.put_text("input.set_separator", label_separator);
}

Schema Schema::load(const ModelReader& reader) {
  Schema schema{reader.text("input.content") == "text" ? Content::text : Content::vectors,
                load_options(reader, "input.terms", term_option_specs()),
                Vocabulary::load(reader),
                StringTable::load(reader, "labels"),
                std::string(reader.text("input.label_column")),
                std::string(reader.text("input.text_columns")),
                ClassTable::load(reader)};
  reader.require(schema.label_count() > 0, "labels");
  if (reader.has("input.vector_size")) schema.vector_size = reader.value<uint32_t>("input.vector_size");
  reader.require(schema.vector_size <= most_vector_size && (schema.vector_size > 0 || !names_encoder(schema.terms)),
                 "input.vector_size");
  schema.takes_sets = reader.has("input.set_separator");
  if (schema.takes_sets) schema.label_separator = reader.text("input.set_separator");
  return schema;
}

}  // namespace dyad
