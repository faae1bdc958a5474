#include "tests/support/corpora.h"

#include <cstdlib>
#include <map>

#include "baselines/methods.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/evaluation/test_run.h"
#include "core/model/update.h"
#include "tests/support/files.h"

namespace dyad::testing {

std::string topic_rows(size_t classes, size_t rows_per_class, uint64_t seed, double noise) {
  Random random(seed);
  std::string rows;
  for (size_t row = 0; row < classes * rows_per_class; ++row) {
    rows += fmt::format("c{}\t", row % classes);
    for (int word = 0; word < 6; ++word) {
      const size_t topic = random.uniform() < noise ? random.below(classes) : row % classes;
      rows += fmt::format("t{}w{} ", topic, random.below(5));
    }
    for (int word = 0; word < 2; ++word) rows += fmt::format("shared{} ", random.below(10));
    rows.back() = '\n';
  }
  return rows;
}

Dataset random_dataset(Random& random, uint32_t rows, uint32_t terms, uint32_t classes) {
  SparseBuilder<float> builder;
  std::vector<uint32_t> labels;
  for (uint32_t row = 0; row < rows; ++row) {
    labels.push_back(row < classes ? row : random.below(classes));
    std::map<uint32_t, float> counts;
    for (uint64_t left = random.below(12); left > 0; --left) counts[random.below(1 + random.below(terms))] += 1;
    for (const auto& [term, count] : counts) builder.add(term, count);
    builder.end_row();
  }
  return {std::move(builder).build(terms), std::move(labels), classes};
}

std::vector<std::string> Read::rows() const {
  std::vector<std::string> lines;
  for (size_t index = 0; index < corpus.data.size(); ++index) {
    const Row row = corpus.data.rows[index];
    std::vector<std::string> words;
    words.reserve(row.size());
    for (size_t entry = 0; entry < row.size(); ++entry) {
      words.push_back(fmt::format("{}:{}", corpus.schema.vocabulary.name(row.ids[entry]), row.values[entry]));
    }
    std::sort(words.begin(), words.end());
    words.emplace(words.begin(), corpus.schema.labels[corpus.data.labels[index]]);
    lines.push_back(join(words, " "));
  }
  return lines;
}

Read read_text(std::string_view content, const Settings& layout, const Settings& terms) {
  const Folder folder;
  Read read;
  Observer observer;
  observer.warn = [&](const std::string& warning) { read.warnings += warning + "\n"; };
  read.corpus = read_corpus({folder.write("data", content), Options(layout_option_specs(), layout)},
                            Options(term_option_specs(), terms), observer);
  return read;
}

Classifier train_on(std::string_view content, std::string_view method, const Settings& options) {
  return train_with(find_method(all_methods(), method), content, options);
}

Classifier train_with(const Method& method, std::string_view content, const Settings& settings) {
  const Folder folder;
  const TrainingOptions options(method, settings);
  const ReadRequest request{.path = folder.write("data", content), .keeps_text = method.reads_text};
  return Classifier::train_batch(method, read_labelled_batch(request, options.terms), options.of_method, 1);
}

Classifier update_with(const Classifier& old, std::string_view content, const std::vector<std::string>& removed) {
  const Folder folder;
  const ReadRequest request =
      old.request_for(folder.write("data", content), Options(layout_option_specs()), Purpose::train);
  return update_batch(old, read_labelled_batch(request, old.schema.terms), removed);
}

Classifier saved_and_loaded(const Classifier& classifier, std::span<const Method> methods) {
  const Folder folder;
  AtomicFile file(folder / "model");
  classifier.save(file);
  return Classifier::load(folder / "model", methods);
}

Batch batch_for(const Classifier& classifier, std::string_view content) {
  const Folder folder;
  RecordSource source(
      classifier.request_for(folder.write("data", content), Options(layout_option_specs()), Purpose::predict));
  return read_batch(source, classifier.schema.terms, classifier.schema.vocabulary);
}

SparseRows rows_for(const Classifier& classifier, std::string_view content) {
  return batch_for(classifier, content).terms;
}

std::vector<std::string> answers_for(const Classifier& classifier, std::string_view content) {
  const Predictions predictions = classifier.predict_batch(batch_for(classifier, content), 1);
  std::vector<std::string> labels;
  labels.reserve(predictions.size());
  for (size_t row = 0; row < predictions.size(); ++row)
    labels.emplace_back(classifier.label_of(predictions[row][0].label));
  return labels;
}

double accuracy_on(const Classifier& classifier, std::string_view content) {
  const Folder folder;
  return run_test(classifier, folder.write("data", content), Options(layout_option_specs()), false)
      .tally.measures()
      .accuracy;
}

Fact fact_of(const Classifier& classifier, std::string_view name) {
  for (const auto& [key, fact] : classifier.model->facts()) {
    if (key == name) return fact;
  }
  fail("the model has no fact '{}'", name);
}

std::string real_corpora() {
  const char* folder = std::getenv("DYAD_CORPORA");
  return folder == nullptr ? "" : std::filesystem::absolute(folder);
}

}  // namespace dyad::testing
