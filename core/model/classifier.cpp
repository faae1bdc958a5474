#include "core/model/classifier.h"

#include <atomic>
#include <numeric>
#include <set>

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/base/strings.h"
#include "core/data/doubts.h"
#include "core/data/npy.h"
#include "core/encoder/opening.h"
#include "core/input/given_vectors.h"
#include "core/model/joined_sets.h"
#include "core/model/merging.h"
#include "core/model/row_vectors.h"

namespace dyad {
namespace {

/// More of the cells than this are filled in dense data.
constexpr double dense_share = 0.95;

constexpr std::string_view not_counts = "the model was trained on counts, but these values are not counts";

bool has_negative(const SparseRows& rows) {
  return std::ranges::any_of(rows.values, [](float value) { return value < 0; });
}

bool lacks_counts(const Model& model, const SparseRows& rows) {
  return model.weighting().expects_counts() && !holds_counts(rows);
}

void require_counts(const Method& method, const SparseRows& rows) {
  // scikit-learn's checks look for these words.
  if (has_negative(rows)) fail("Negative values in data; {}", why_counts_only(method));
  const double cells = static_cast<double>(rows.size()) * rows.columns;
  if (static_cast<double>(rows.ids.size()) > dense_share * cells && !holds_counts(rows)) {
    fail("the data is dense and holds no counts; {}", why_counts_only(method));
  }
}

size_t rows_a_block(const Classifier& classifier, size_t top_k) {
  constexpr size_t block_answers = size_t{1} << 18;
  return 1 + block_answers / std::clamp<size_t>(top_k, 1, classifier.class_count());
}

Predictions ask_model(const Classifier& classifier, const Batch& batch, size_t width) {
  Predictions predictions(batch.size(), width);
  classifier.model->predict_batch(batch, classifier.options, predictions);
  return predictions;
}

/// The model is asked for all its candidates, so that what it says of a text's labels does not depend on `top_k`.
void answer_seen(const Classifier& classifier, const Batch& batch, std::span<const uint32_t> rows,
                 std::span<const std::span<const Vote>> votes, Predictions& predictions) {
  const size_t candidates = classifier.candidate_count();
  const Predictions ranked = ask_model(classifier, batch.select(rows), std::max(candidates, predictions.width()));
  parallel_for(rows.size(), rows_a_task, [&](size_t index) {
    const std::span<const Vote> own = votes[rows[index]];
    std::vector<Scored> ranking(ranked[index].begin(), ranked[index].end());
    const auto has_votes = [&](const Scored& answer) {
      return std::ranges::count(own, answer.label, &Vote::label) > 0;
    };
    ranking.erase(std::remove_if(ranking.begin() + static_cast<ptrdiff_t>(candidates), ranking.end(), has_votes),
                  ranking.end());
    std::invoke(classifier.schema.takes_sets ? &SeenTexts::overrule_set : &SeenTexts::overrule, classifier.seen, own,
                ranking);
    std::copy_n(ranking.begin(), predictions.width(), predictions[rows[index]].begin());
  });
}

Predictions rank_classes(const Classifier& classifier, const Batch& batch, size_t width) {
  if (classifier.seen.empty() && classifier.calibration.checked.empty()) return ask_model(classifier, batch, width);
  std::vector<std::span<const Vote>> votes(batch.size());
  parallel_for(batch.size(), rows_a_task,
               [&](size_t row) { votes[row] = classifier.seen.votes_for(batch[row], classifier.schema.vocabulary); });
  std::vector<uint32_t> seen_rows;
  std::vector<uint32_t> new_rows;
  for (uint32_t row = 0; row < batch.size(); ++row) (votes[row].empty() ? new_rows : seen_rows).push_back(row);

  Predictions predictions(batch.size(), width);
  answer_seen(classifier, batch, seen_rows, votes, predictions);
  const Predictions ranked = ask_model(classifier, seen_rows.empty() ? batch : batch.select(new_rows), width);
  for (size_t index = 0; index < new_rows.size(); ++index)
    std::ranges::copy(ranked[index], predictions[new_rows[index]].begin());
  for (size_t row = 0; row < batch.size(); ++row) {
    if (predictions[row][0].label != no_id) classifier.calibration.apply(predictions[row], !votes[row].empty());
  }
  return predictions;
}

/// One narrower, without class 0; see Schema::first_label.
Predictions without_empty_set(const Predictions& ranked) {
  Predictions labels(ranked.size(), ranked.width() - 1);
  for (size_t row = 0; row < ranked.size(); ++row) {
    size_t kept = 0;
    for (const Scored& answer : ranked[row]) {
      if (answer.label != 0 && kept < labels.width()) labels[row][kept++] = answer;
    }
  }
  return labels;
}

/// Leaves the batch with the rows that the method should learn from, and the classifier with what it keeps of them.
void merge_for(const Method& method, Batch& batch, Classifier& trained, const Observer& observer) {
  const Vocabulary& vocabulary = trained.schema.vocabulary;
  const bool takes_sets = trained.schema.takes_sets;
  // A set may also be spread over equal rows with one label each.
  const bool is_spread = takes_sets && batch.labels.ids.size() == batch.size();
  if (method.merges_repeats) {
    MergedRows merged = (takes_sets ? merge_sets : merge_rows)(batch, vocabulary, trained.class_count(), {}, observer);
    trained.seen = std::move(merged.seen);
    batch = std::move(merged.distinct);
  } else if (is_spread) {
    batch = joined_sets(batch, keys_of(batch, vocabulary), trained.class_count());
  }
  if (!is_spread) return;
  trained.class_sizes = batch.dataset(trained.class_count(), takes_sets).class_sizes();
  trained.set_rows = batch.size();
}

}  // namespace

const Method& find_method(std::span<const Method> methods, std::string_view name) {
  std::vector<std::string> names;
  for (const Method& method : methods) {
    if (method.name == name) return method;
    names.push_back(method.name);
  }
  throw Error(unknown_name("method", name, names));
}

void require_vector_reader(const Method& method) {
  if (!method.reads_vectors)
    fail("method '{}' takes no encoder and no vectors; use dyad, knn, centroid, ova, crammer-singer or lp-svm",
         method.name);
}

std::string why_counts_only(const Method& method) {
  if (!method.needs_counts) return "";
  return fmt::format("method '{}' needs term counts; use --method ova, crammer-singer or lp-svm{}", method.name,
                     method.reads_vectors ? ", or give dense values as vectors" : "");
}

void require_usable(const Method& method, const Batch& batch) {
  batch.validate();
  if (!batch.weights.empty() && !method.weighs_rows && !method.merges_repeats)
    fail("method '{}' takes no row weights", method.name);
  if (batch.vectors.columns > 0) require_vector_reader(method);
}

TrainingOptions::TrainingOptions(const Method& method, const Settings& settings) {
  std::vector<OptionSpec> specs = term_option_specs();
  specs.insert(specs.end(), method.options.begin(), method.options.end());
  const Settings all = Options(specs, method.default_terms).with(settings).settings();
  of_method = Options(method.options, settings_among(all, method.options));
  terms = Options(term_option_specs(), settings_among(all, term_option_specs()));
}

Classifier Classifier::train_batch(const Method& method, LabelledBatch rows, const Options& options, uint64_t seed,
                                   const Observer& observer) {
  require_usable(method, rows.batch);
  if (rows.schema.takes_sets && !method.takes_sets) {
    observer.warn(fmt::format("method '{}' takes no sets, and gets a row once for each of its labels", method.name));
    rows.schema.takes_sets = false;
  }
  const auto class_count = static_cast<uint32_t>(rows.schema.labels.size());
  Dataset data = rows.batch.dataset(class_count, rows.schema.takes_sets);
  data.validate();
  if (rows.schema.label_count() == 0) fail("no row has a label");
  if (data.term_count() != rows.schema.vocabulary.size()) fail("the data does not fit its vocabulary");
  if (method.needs_counts) require_counts(method, data.rows);
  if (names_encoder(rows.schema.terms)) {
    require_vector_reader(method);
    if (rows.batch.vectors.are_given()) fail("give an encoder or vectors, not both");
    attach_encoder(rows.schema, observer);
  }
  if (data.rows.ids.empty() && rows.batch.vectors.columns == 0 && !rows.schema.embedder)
    fail("no row has a term, so there is nothing to learn from");
  Classifier trained{&method, options, seed, rows.schema, data.class_sizes(), nullptr};
  if (data.labels.size() > rows.batch.size()) trained.set_rows = rows.batch.size();
  if (method.merges_repeats || rows.schema.takes_sets) {
    merge_for(method, rows.batch, trained, observer);
    data = rows.batch.dataset(class_count, rows.schema.takes_sets);
    return_freed_memory();
  }
  rows.batch = embedded(std::move(rows.batch), rows.schema, observer);
  trained.schema.vector_size = rows.batch.vectors.columns;
  trained.model = method.train({data, options, seed, observer, rows.batch, &trained.schema});
  return trained;
}

Classifier Classifier::train(const Method& method, const Corpus& corpus, const Options& options, uint64_t seed,
                             const Observer& observer) {
  if (corpus.data.class_count != corpus.schema.labels.size()) fail("the data does not fit its labels");
  return train_batch(method, LabelledBatch::of(corpus), options, seed, observer);
}

void Classifier::save(AtomicFile& file) const {
  ModelWriter writer(file);
  writer.put_text("method", method->name);
  save_options(writer, "options", options);
  writer.put_value("seed", seed);
  writer.put_text("annotation", annotation);
  schema.save(writer);
  writer.put_array("class_sizes", class_sizes);
  if (set_rows) writer.put_value("set_rows", *set_rows);
  seen.save(writer);
  calibration.save(writer);
  if (coded) coded->save(writer);
  model->save(writer);
  writer.commit();
}

Classifier Classifier::load(const std::string& path, std::span<const Method> methods) {
  const ModelReader reader(path);
  Classifier loaded;
  const std::string_view name = reader.text("method");
  const auto found =
      std::find_if(methods.begin(), methods.end(), [&](const Method& each) { return each.name == name; });
  if (found == methods.end()) reader.fail_to_know("method", name);
  loaded.method = &*found;
  loaded.format_version = reader.version();
  loaded.options = load_options(reader, "options", found->options);
  loaded.seed = reader.value<uint64_t>("seed");
  loaded.annotation = reader.text("annotation");
  loaded.schema = Schema::load(reader);
  loaded.class_sizes = reader.array<uint32_t>("class_sizes", loaded.class_count());
  if (reader.has("set_rows")) loaded.set_rows = reader.value<uint64_t>("set_rows");
  loaded.seen = SeenTexts::load(reader, loaded.class_count());
  loaded.calibration = Calibration::load(reader);
  loaded.coded = CodedRows::load(reader);
  reader.require(found->reads_vectors || loaded.schema.vector_size == 0, "input.vector_size");
  if (names_encoder(loaded.schema.terms)) loaded.schema.embedder = stored_encoder(loaded.schema.terms);
  loaded.model = found->load(
      {reader, loaded.options, loaded.schema.vocabulary.size(), loaded.class_count(), loaded.schema.vector_size});
  const bool has_judged_sets = loaded.model->held_out_sets() != nullptr;
  reader.require(has_judged_sets == (loaded.schema.takes_sets && loaded.model->held_out_confidence()), "input");
  return loaded;
}

void Classifier::find_encoder(const std::string& name, const Observer& observer) {
  if (!schema.embedder) fail("the model was trained without an encoder; train again to use one");
  use_encoder(schema, name, observer);
}

void Classifier::set_prediction_options(const Settings& settings) {
  for (const auto& setting : settings) {
    if (!options.spec(setting.first).acts_at_prediction) {
      fail("option '{}' acts in training; train again to change it", setting.first);
    }
  }
  options = options.with(settings);
}

Predictions Classifier::predict_batch(const Batch& given, size_t top_k) const {
  given.validate();
  if (given.size() > 0) require_fitting_vectors(given.vectors, schema);
  const Batch batch = embedded(given, schema);
  if (batch.terms.columns != schema.vocabulary.size()) {
    fail("the rows have {} columns, but the model has {} terms", batch.terms.columns, schema.vocabulary.size());
  }
  const size_t width = std::clamp<size_t>(top_k, 1, schema.label_count());
  if (schema.first_label() == 0) return rank_classes(*this, batch, width);
  return without_empty_set(rank_classes(*this, batch, width + 1));
}

std::optional<std::span<const Confidence>> Classifier::confidence() const {
  return calibration.checked.empty() ? model->held_out_confidence() : calibration.checked.span();
}

Predictions Classifier::predict(const SparseRows& rows, size_t top_k) const { return predict_batch({rows}, top_k); }

ReadRequest Classifier::request_for(const std::string& path, const Options& layout, Purpose purpose,
                                    size_t top_k) const {
  const std::string why = method->needs_counts ? "the model was trained on term counts" : "";
  ReadRequest request{path, layout,       purpose,      schema.content, schema.label_column, schema.text_columns,
                      why,  reads_text(), schema.labels};
  request.block_rows = rows_a_block(*this, top_k);
  const bool had_no_text = schema.vocabulary.size() == 0 && !schema.label_column.empty() && schema.text_columns.empty();
  if (had_no_text && layout.text("text_column").empty() && layout.text("format") != "lines")
    request.layout = layout.with({{"text_column", "none"}});
  if (schema.takes_sets && layout.text("multi_label") == "each")
    request.layout = request.layout.with({{"multi_label", "set"}});
  if (schema.takes_sets && layout.text("label_separator").empty())
    request.layout = request.layout.with({{"label_separator", label_separator()}});
  if (schema.takes_sets && schema.first_label() > 0) request.layout = request.layout.with({{"empty_sets", "true"}});
  if (set_rows && !schema.takes_sets) request.annotated_separator = label_separator();
  // A row may have any code of the taxonomy, and not only one that is an answer.
  if (coded && purpose != Purpose::predict) request.known_labels = schema.classes.codes();
  return request;
}

void Classifier::read_batches(const std::string& path, const Options& layout, Purpose purpose, const Observer& observer,
                              const std::function<InOrder(const RecordBlock&, const Batch&)>& work,
                              size_t top_k) const {
  RecordSource source(request_for(path, layout, purpose, top_k));
  read_batches(source, observer, work);
}

void Classifier::read_batches(RecordSource& source, const Observer& observer,
                              const std::function<InOrder(const RecordBlock&, const Batch&)>& work) const {
  std::set<std::string> new_labels;
  std::atomic<bool> only_counts = true;
  std::optional<GivenVectors> given;
  if (source.request().has_vectors()) given.emplace(source.request());
  require_fitting_vectors(given ? given->all() : DenseRows(), schema);
  read_blocks(source, schema.terms, observer, [&](const TermBlock& block) {
    Batch batch = block.to_batch(schema.vocabulary);
    if (source.keeps_text()) batch.texts = block.texts();
    if (lacks_counts(*model, batch.terms)) only_counts = false;
    // Which vectors a block has is known only once those before it are counted.
    const InOrder with_given = [&, batch]() mutable {
      batch.vectors = given->all().select(given->take(block));
      work(block, batch)();
    };
    return [&, in_order = given ? with_given : work(block, embedded(batch, schema))] {
      in_order();
      for (const InputRecord& record : block.records) {
        if (!record.label.empty() && schema.labels.find(record.label) == no_id) new_labels.emplace(record.label);
      }
    };
  });
  if (given) given->finish();
  for (const std::string& doubt : doubts_about_labels(StringTable::of(new_labels), schema.labels))
    observer.warn(fmt::format("{}: {}", source.name(), doubt));
  if (!only_counts) observer.warn(fmt::format("{}: {}", source.name(), not_counts));
}

void Classifier::read(const std::string& path, const Options& layout, Purpose purpose, const Observer& observer,
                      const std::function<InOrder(const RecordBlock&, const SparseRows&)>& work) const {
  read_batches(path, layout, purpose, observer,
               [&](const RecordBlock& block, const Batch& batch) { return work(block, batch.terms); });
}

void Classifier::read_vectors(const std::string& path,
                              const std::function<InOrder(const RecordBlock&, const Batch&)>& work,
                              size_t top_k) const {
  const DenseRows all = parse_npy(read_file(path), path);
  const size_t block_rows = rows_a_block(*this, top_k);
  for (size_t first = 0; first < all.size(); first += block_rows) {
    const size_t count = std::min(block_rows, all.size() - first);
    RecordBlock block;
    for (size_t row = 0; row < count; ++row) block.records.push_back({first + row + 1, {}, {}, {}});
    const DenseRows vectors{all.values.part(first * all.columns, count * all.columns), all.columns};
    work(block, batch_of(std::vector<std::string_view>(count), {}, vectors))();
  }
}

Batch Classifier::batch_of(const MemoryRows& rows, const Observer& observer, const DenseRows& vectors) const {
  if (size_of(rows) > 0) require_fitting_vectors(vectors, schema);
  Batch batch = known_terms_of(rows, schema, observer);
  batch.vectors = vectors;
  batch.validate();
  if (reads_text() && schema.content == Content::text) batch.texts = StringTable::of(std::get<0>(rows));
  if (method->needs_counts && has_negative(batch.terms))
    fail("Negative values in data, but the model was trained on term counts");
  if (lacks_counts(*model, batch.terms)) observer.warn(std::string(not_counts));
  return embedded(std::move(batch), schema, observer);
}

uint64_t Classifier::training_rows() const {
  return set_rows.value_or(std::accumulate(class_sizes.begin(), class_sizes.end(), uint64_t{0}));
}

double Classifier::labels_a_row() const {
  return std::accumulate(class_sizes.begin(), class_sizes.end(), 0.0) /
         static_cast<double>(std::max<uint64_t>(training_rows(), 1));
}

std::string Classifier::label_separator() const {
  if (!schema.label_separator.empty()) return schema.label_separator;
  const std::vector<std::string> labels = schema.labels.to_vector();
  const auto is_in_a_label = [&](const std::string& mark) {
    return std::ranges::any_of(labels, [&](const std::string& label) { return label.find(mark) != label.npos; });
  };
  std::string mark = is_in_a_label(";") ? "|" : ";";
  while (is_in_a_label(mark)) mark += '|';
  return mark;
}

size_t Classifier::candidate_count() const {
  if (!options.has("candidates")) return schema.label_count();
  return std::min<size_t>(options.integer("candidates") + model->extra_candidates(), schema.label_count());
}

}  // namespace dyad
