#include "experiments/trial/worker.h"

#include <cstdio>

#include "baselines/methods.h"
#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/encoder/opening.h"
#include "core/model/set_rule.h"
#include "core/model/taxonomy_training.h"
#include "core/taxonomy/taxonomy_file.h"
#include "experiments/json.h"
#include "experiments/suite/table_spec.h"
#include "experiments/trial/input_forms.h"
#include "experiments/trial/scoring.h"
#include "experiments/trial/vector_cache.h"

namespace dyad {
namespace {

struct Job {
  const Method& method;
  Content content;
  std::string data;
  std::string model;
  std::string predictions;
  uint64_t seed;
  std::string vector_cache;
  bool has_sets;
  size_t top_k;
  Settings options;
  Settings terms;
  /// Its file and then its options, or nothing.
  std::vector<std::string> taxonomy;

  ReadRequest request(Purpose purpose) const {
    ReadRequest request = native_request(data, content, purpose, has_sets);
    request.keeps_text =
        method.reads_text || (purpose == Purpose::train && !taxonomy.empty()) || !terms.at("encoder").empty();
    return request;
  }
};

/// Null unless the schema names an encoder, which it then gets by way of the cache. The harness has found it.
std::shared_ptr<const VectorCache> cache_vectors(const Job& job, Schema& schema) {
  if (!names_encoder(schema.terms)) return nullptr;
  const auto cache = std::make_shared<VectorCache>(job.vector_cache, schema.terms, stored_encoder(schema.terms));
  schema.embedder = cache;
  return cache;
}

/// The work counts as if no vector had been cached.
void note_work(double seconds, const VectorCache* cache, Json& timings) {
  timings["work_seconds"] = seconds;
  if (cache == nullptr) return;
  timings["work_seconds"] = seconds - cache->seconds_spent() + cache->seconds_of_encoding();
  timings[encode_figure] = cache->seconds_of_encoding();
}

void train(const Job& job, Json& timings) {
  const Observer observer{.warn = [](const std::string& warning) { std::printf("warning: %s\n", warning.c_str()); }};
  Stopwatch clock;
  LabelledBatch rows;
  rows.schema.terms = Options(term_option_specs(), job.terms);
  rows.schema.takes_sets = job.has_sets;
  if (!job.data.empty()) rows = read_labelled_batch(job.request(Purpose::train), rows.schema.terms);
  if (!job.taxonomy.empty()) {
    const Settings settings = parse_settings({job.taxonomy.begin() + 1, job.taxonomy.end()});
    rows.schema.classes = read_taxonomy(job.taxonomy[0], Options(taxonomy_option_specs(), settings));
  }
  timings["read_seconds"] = clock.lap();
  const auto cache = cache_vectors(job, rows.schema);
  const Classifier classifier =
      train_with_taxonomy(job.method, std::move(rows), Options(job.method.options, job.options), job.seed, observer);
  note_work(clock.lap(), cache.get(), timings);
  AtomicFile file(job.model);
  classifier.save(file);
  timings["write_seconds"] = clock.lap();
}

void predict(const Job& job, Json& timings) {
  Stopwatch clock;
  Classifier classifier = Classifier::load(job.model, {&job.method, 1});
  classifier.options = classifier.options.with(job.options);
  const auto cache = cache_vectors(job, classifier.schema);
  timings["load_seconds"] = clock.lap();
  RecordSource source(job.request(Purpose::predict));
  const Batch rows = read_batch(source, classifier.schema.terms, classifier.schema.vocabulary);
  timings["read_seconds"] = clock.lap();
  const bool chooses_sets = classifier.judged_sets() != nullptr;
  const SetRule rule = SetRule::usual(classifier);
  const Predictions predictions = classifier.predict_batch(rows, std::max(job.top_k, chooses_sets ? rule.most : 0));
  note_work(clock.lap(), cache.get(), timings);
  std::string output;
  for (size_t row = 0; row < predictions.size(); ++row) {
    const size_t in_set = chooses_sets ? rule.size_of_set(predictions[row]) : 0;
    for (size_t place = 0; place < std::min(std::max(in_set, job.top_k), predictions.width()); ++place) {
      output.append(classifier.label_of(predictions[row][place].label)).push_back('\t');
      if (place + 1 == in_set) output.append(end_of_set).push_back('\t');
    }
    output.back() = '\n';
  }
  write_file(job.predictions, output);
  timings["write_seconds"] = clock.lap();
}

}  // namespace

void work(const std::vector<std::string>& words) {
  constexpr ptrdiff_t fixed = 12;
  const auto dashes = std::find(words.begin(), words.end(), "--");
  if (dashes == words.end() || dashes - words.begin() < fixed) fail("{} is for the harness alone", worker_command);
  const auto terms_end = std::find(dashes + 1, words.end(), "--");
  const Job job{find_method(all_methods(), words[1]),
                words[2] == "text" ? Content::text : Content::vectors,
                words[3],
                words[4],
                words[6],
                std::stoull(words[7]),
                words[9],
                words[10] == "set",
                std::stoull(words[11]),
                parse_settings({words.begin() + fixed, dashes}),
                parse_settings({dashes + 1, terms_end}),
                {terms_end == words.end() ? terms_end : terms_end + 1, words.end()}};
  Json timings;
  try {
    with_threads(std::stoull(words[8]), [&] { (words[0] == "train" ? train : predict)(job, timings); });
  } catch (const TooLargeError& error) {
    write_file(words[5], json_text({{"bytes_needed", error.bytes_needed()}}));
    throw;
  }
  write_file(words[5], json_text(timings));
}

}  // namespace dyad
