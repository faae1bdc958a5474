#include "core/model/classifier.h"

#include <atomic>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

void require_counts(const Method& method, const SparseRows& rows) {
  if (std::any_of(rows.values.begin(), rows.values.end(), [](float value) { return value < 0; })) {
    fail("Negative values in data; {}", why_counts_only(method));
  }
  const double cells = static_cast<double>(rows.size()) * rows.columns;
  if (static_cast<double>(rows.ids.size()) > 0.95 * cells && !holds_counts(rows)) {
    fail("the data is dense and holds no counts; {}", why_counts_only(method));
  }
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

std::string why_counts_only(const Method& method) {
  if (!method.needs_counts) return "";
  return fmt::format("method '{}' needs term counts; use --method ova, crammer-singer or lp-svm", method.name);
}

Classifier Classifier::train(const Method& method, const Corpus& corpus, const Options& options, uint64_t seed,
                             const Observer& observer) {
  const Dataset& data = corpus.data;
  data.validate();
  if (data.class_count != corpus.schema.labels.size() || data.term_count() != corpus.schema.vocabulary.size()) {
    fail("the data does not fit its labels and vocabulary");
  }
  if (data.rows.ids.empty()) fail("no row has a term, so there is nothing to learn from");
  if (method.needs_counts) require_counts(method, data.rows);
  std::vector<uint32_t> sizes(data.class_count);
  for (const uint32_t label : data.labels) ++sizes[label];
  return {&method, options, seed, corpus.schema, std::move(sizes), method.train({data, options, seed, observer})};
}

void Classifier::save(AtomicFile& file) const {
  ModelWriter writer(file);
  writer.put_text("method", method->name);
  save_options(writer, "options", options);
  writer.put_value("seed", seed);
  writer.put_text("annotation", annotation);
  schema.save(writer);
  writer.put_array("class_sizes", class_sizes);
  model->save(writer);
  writer.commit();
}

Classifier Classifier::load(const std::string& path, std::span<const Method> methods) {
  const ModelReader reader(path);
  Classifier loaded;
  const std::string_view name = reader.text("method");
  const auto found =
      std::find_if(methods.begin(), methods.end(), [&](const Method& each) { return each.name == name; });
  if (found == methods.end()) fail("{}: this Dyad does not have the model's method, {}", path, excerpt(name));
  loaded.method = &*found;
  loaded.format_version = reader.version();
  loaded.options = load_options(reader, "options", found->options);
  loaded.seed = reader.value<uint64_t>("seed");
  loaded.annotation = reader.text("annotation");
  loaded.schema = Schema::load(reader);
  loaded.class_sizes = reader.array<uint32_t>("class_sizes", loaded.class_count());
  loaded.model = found->load({reader, loaded.options, loaded.schema.vocabulary.size(), loaded.class_count()});
  return loaded;
}

void Classifier::set_prediction_options(const Settings& settings) {
  for (const auto& setting : settings) {
    if (!options.spec(setting.first).acts_at_prediction) {
      fail("option '{}' acts in training; train again to change it", setting.first);
    }
  }
  options = options.with(settings);
}

Predictions Classifier::predict(const SparseRows& rows, size_t top_k) const {
  if (rows.columns != schema.vocabulary.size()) {
    fail("the rows have {} columns, but the model has {} terms", rows.columns, schema.vocabulary.size());
  }
  Predictions predictions(rows.size(), std::clamp<size_t>(top_k, 1, class_count()));
  model->predict(rows, options, predictions);
  return predictions;
}

ReadRequest Classifier::request_for(const std::string& path, const Options& layout, Purpose purpose) const {
  const std::string why = method->needs_counts ? "the model was trained on term counts" : "";
  return {path, layout, purpose, schema.content, schema.label_column, schema.text_columns, why};
}

void Classifier::read(const std::string& path, const Options& layout, Purpose purpose, const Observer& observer,
                      const std::function<InOrder(const RecordBlock&, const SparseRows&)>& work) const {
  RecordSource source(request_for(path, layout, purpose));
  std::atomic<bool> only_counts = true;
  read_blocks(source, schema.terms, observer, [&](const TermBlock& block) {
    const SparseRows rows = block.to_rows(schema.vocabulary);
    if (model->weighting().expects_counts() && !holds_counts(rows)) only_counts = false;
    return work(block, rows);
  });
  if (!only_counts) observer.warn(source.name() + ": the model was trained on counts, but these values are not counts");
}

size_t Classifier::candidate_count() const {
  return options.has("candidates") ? std::min<size_t>(options.integer("candidates"), class_count()) : class_count();
}

}  // namespace dyad
