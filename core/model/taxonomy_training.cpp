#include "core/model/taxonomy_training.h"

#include <numeric>
#include <set>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

/// The weight of a name that is also a coded text. People's word outweighs the list's.
constexpr float contested_name_weight = 0.5F;

std::vector<bool> answers_among(const ClassTable& table, const CodedRows& coded) {
  std::vector<bool> is_answer(table.size());
  for (uint32_t place = 0; place < table.size(); ++place)
    is_answer[place] =
        (table.any_level() || table.is_leaf(place)) && coded.removed().find(table.codes()[place]) == no_id;
  for (size_t row = 0; row < coded.size(); ++row) is_answer[table.find(coded[row].label)] = true;
  return is_answer;
}

std::vector<float> weights_of(const LabelledBatch& all, const CodedRows& coded) {
  const std::vector<TextKey> keys = keys_of(all.batch, all.schema.vocabulary);
  const std::set<TextKey> coded_keys(keys.begin(), keys.begin() + static_cast<ptrdiff_t>(coded.size()));
  std::vector<float> weights(keys.size(), 1);
  for (size_t row = 0; row < keys.size(); ++row) {
    if (coded_keys.contains(keys[row])) weights[row] = row < coded.size() ? coded[row].weight : contested_name_weight;
  }
  return weights;
}

/// The texts and labels of both, one after the other.
LabelledBatch batch_of(const CodedRows& first, const CodedRows& second, const Options& terms) {
  std::vector<std::string_view> texts;
  std::vector<std::string_view> labels;
  std::vector<float> weights;
  for (const CodedRows* rows : {&first, &second}) {
    for (size_t row = 0; row < rows->size(); ++row) {
      texts.push_back((*rows)[row].text);
      labels.push_back((*rows)[row].label);
      weights.push_back((*rows)[row].weight);
    }
  }
  LabelledBatch both = labelled_batch_of(texts, labels, terms, /*keeps_text=*/true);
  both.batch.weights = std::move(weights);
  return both;
}

/// Whether each old row stands beside the added ones: they lack its text, or give it its label most often.
std::vector<bool> standing_rows(const CodedRows& old, const CodedRows& added, const Options& terms) {
  std::vector<bool> stands(old.size(), true);
  if (old.size() == 0 || added.size() == 0) return stands;
  const LabelledBatch both = batch_of(old, added, terms);
  const std::vector<TextKey> keys = keys_of(both.batch, both.schema.vocabulary);
  std::vector<uint32_t> added_rows(added.size());
  std::iota(added_rows.begin(), added_rows.end(), old.size());
  const SeenTexts later = SeenTexts::count(both.batch.select(added_rows), std::span(keys).subspan(old.size()));
  for (size_t row = 0; row < old.size(); ++row)
    stands[row] = later.votes_for(keys[row]).empty() || later.leads(keys[row], both.batch.labels.ids[row]);
  return stands;
}

}  // namespace

CodedRows coded_rows_of(const LabelledBatch& given) {
  const Batch& batch = given.batch;
  if (batch.vectors.columns > 0)
    fail("a taxonomy's names need vectors too, so it takes an encoder, and no given vectors");
  if (given.schema.first_label() > 0)
    fail("with a taxonomy, only calibration takes rows without a label; leave them out");
  if (batch.texts.size() != batch.size()) fail("a taxonomy is matched with the rows' text, and these rows have none");
  std::vector<CodedRow> rows;
  for (size_t row = 0; row < batch.size(); ++row) {
    for (const uint32_t label : batch.labels[row])
      rows.push_back({given.schema.labels[label], batch.texts[row], batch.weights.empty() ? 1 : batch.weights[row]});
  }
  return {rows, {}};
}

CodedRows corrected(const CodedRows& old, const CodedRows& added, std::vector<std::string> removed,
                    const Options& terms) {
  const std::set<std::string_view> gone(removed.begin(), removed.end());
  const std::vector<bool> stands = standing_rows(old, added, terms);
  std::vector<CodedRow> rows;
  for (size_t row = 0; row < old.size(); ++row) {
    if (stands[row] && !gone.contains(old[row].label)) rows.push_back(old[row]);
  }
  for (size_t row = 0; row < added.size(); ++row) rows.push_back(added[row]);
  std::ranges::copy(old.removed().to_vector(), std::back_inserter(removed));
  return {rows, std::move(removed)};
}

std::vector<CodedRow> name_rows(const ClassTable& table, const CodedRows& coded) {
  std::vector<CodedRow> rows;
  const std::vector<bool> is_answer = answers_among(table, coded);
  for (uint32_t place = 0; place < table.size(); ++place) {
    if (!is_answer[place]) continue;
    if (table.name(place).empty()) fail("the class {} has no name", excerpt(table.codes()[place]));
    for (const std::string_view name : table.names(place)) rows.push_back({table.codes()[place], name});
  }
  return rows;
}

LabelledBatch with_names(const CodedRows& coded, const Schema& schema, bool weighs_rows) {
  std::vector<std::string_view> texts;
  std::vector<std::string_view> labels;
  for (size_t row = 0; row < coded.size(); ++row) {
    texts.push_back(coded[row].text);
    labels.push_back(coded[row].label);
  }
  for (const CodedRow& row : name_rows(schema.classes, coded)) {
    texts.push_back(row.text);
    labels.push_back(row.label);
  }
  if (texts.empty()) fail("nothing would be left of the model");
  LabelledBatch all = labelled_batch_of(texts, labels, schema.terms, /*keeps_text=*/true);
  if (weighs_rows) all.batch.weights = weights_of(all, coded);
  all.schema.label_column = schema.label_column;
  all.schema.text_columns = schema.text_columns;
  all.schema.classes = schema.classes;
  all.schema.embedder = schema.embedder;
  all.schema.takes_sets = schema.takes_sets;
  all.schema.label_separator = schema.label_separator;
  return all;
}

Classifier train_on_taxonomy(const Method& method, const Schema& schema, const CodedRows& coded, const Options& options,
                             uint64_t seed, const Observer& observer) {
  const CodedRows listed = coded.within(schema.classes, observer);
  LabelledBatch rows = with_names(listed, schema, method.merges_repeats || method.weighs_rows);
  observer.note(fmt::format("the taxonomy has {}; answers are {}, with {}", count_of(schema.classes.size(), "code"),
                            count_of(rows.schema.labels.size(), "class", "classes"),
                            count_of(listed.size(), schema.takes_sets ? "given label" : "coded row")));
  Classifier trained = Classifier::train_batch(method, std::move(rows), options, seed, observer);
  if (trained.model->updater() != nullptr) trained.coded = listed.merged();
  return trained;
}

Classifier train_with_taxonomy(const Method& method, LabelledBatch rows, const Options& options, uint64_t seed,
                               const Observer& observer) {
  if (rows.schema.classes.size() == 0) return Classifier::train_batch(method, std::move(rows), options, seed, observer);
  require_usable(method, rows.batch);
  const CodedRows coded = coded_rows_of(rows);
  rows.batch = {};
  return train_on_taxonomy(method, rows.schema, coded, options, seed, observer);
}

Classifier train_from_memory(const Method& method, const TrainingOptions& options, const MemoryData& data,
                             uint64_t seed, const Observer& observer) {
  const bool has_taxonomy = data.taxonomy.size() > 0;
  LabelledBatch rows;
  rows.schema.terms = options.terms;
  if (!has_taxonomy || size_of(data.rows) > 0 || !data.labels.empty()) {
    rows = labelled_batch_of(data.rows, data.labels, data.set_sizes, options.terms, method.reads_text || has_taxonomy,
                             observer);
  }
  rows.schema.takes_sets = data.set_sizes.has_value();
  rows.batch.weights = std::vector(data.weights);
  rows.batch.vectors = data.vectors;
  rows.schema.classes = data.taxonomy;
  return train_with_taxonomy(method, std::move(rows), options.of_method, seed, observer);
}

}  // namespace dyad
