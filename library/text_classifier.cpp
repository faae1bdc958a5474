#include "baselines/methods.h"
#include "core/base/error.h"
#include "core/base/unicode.h"
#include "core/model/answerer.h"
#include "core/model/set_terms.h"
#include "core/model/taxonomy_training.h"
#include "core/model/trust.h"
#include "core/model/update.h"
#include "core/taxonomy/taxonomy_file.h"
#include "dyad/dyad.h"

namespace dyad {
namespace {

std::vector<std::string_view> checked(const TextClassifier::Strings& strings, std::string_view what) {
  const auto bad = std::ranges::find_if_not(strings, is_utf8);
  if (bad != strings.end()) fail("the {} of row {} is not UTF-8", what, bad - strings.begin());
  return {strings.begin(), strings.end()};
}

ClassTable table_of(const Taxonomy& taxonomy) {
  for (size_t place = 0; place < taxonomy.classes.size(); ++place) {
    const ClassInfo& each = taxonomy.classes[place];
    if (!is_utf8(each.code) || !is_utf8(each.name) || !is_utf8(each.description) ||
        !std::ranges::all_of(each.synonyms, is_utf8))
      fail("class {} of the list is not UTF-8", place);
  }
  return ClassTable(taxonomy.classes, taxonomy.any_level);
}

/// There is nowhere to warn of rows that would be skipped.
void require_listed(const TextClassifier::Strings& labels, const ClassTable& table) {
  for (size_t row = 0; row < labels.size() && table.size() > 0; ++row) {
    if (table.find(labels[row]) == no_id) fail("row {}: {}", row, describe_outsider(labels[row], table));
  }
}

Classifier trained(const TextClassifier::Strings& texts, const TextClassifier::Strings& labels,
                   const SetSizes& set_sizes, const TrainOptions& options) {
  const Method& method = find_method(all_methods(), options.method);
  const TrainingOptions chosen(method,
                               set_sizes ? with_set_terms(method.default_terms, options.settings) : options.settings);
  const ClassTable classes = table_of(options.taxonomy);
  require_listed(labels, classes);
  const MemoryData data{checked(texts, "text"), checked(labels, "label"), {}, classes, {}, set_sizes};
  Classifier classifier;
  with_threads(options.threads, [&] { classifier = train_from_memory(method, chosen, data, options.seed); });
  return classifier;
}

}  // namespace

Taxonomy Taxonomy::read(const std::filesystem::path& path, const std::map<std::string, std::string>& settings) {
  const ClassTable table = read_taxonomy(path, Options(taxonomy_option_specs(), settings));
  return {table.to_vector(), table.any_level()};
}

struct TextClassifier::State : Classifier {};

TextClassifier::TextClassifier(State state, size_t threads)
    : state_(std::make_shared<State>(std::move(state))), threads_(threads) {}

TextClassifier TextClassifier::train(const Strings& texts, const Strings& labels, const TrainOptions& options) {
  return {{trained(texts, labels, {}, options)}, options.threads};
}

TextClassifier TextClassifier::train_on_sets(const Strings& texts, const std::vector<Strings>& sets,
                                             const TrainOptions& options) {
  Strings labels;
  std::vector<uint32_t> sizes;
  for (const Strings& set : sets) {
    labels.insert(labels.end(), set.begin(), set.end());
    sizes.push_back(set.size());
  }
  return {{trained(texts, labels, sizes, options)}, options.threads};
}

TextClassifier TextClassifier::load(const std::filesystem::path& path) {
  return {{Classifier::load(path, all_methods())}, 0};
}

TextClassifier TextClassifier::load_with_encoder(const std::filesystem::path& path, const std::string& encoder) {
  State state{Classifier::load(path, all_methods())};
  state.find_encoder(encoder);
  return {std::move(state), 0};
}

void TextClassifier::save(const std::filesystem::path& path) const {
  AtomicFile file(path);
  state_->save(file);
}

std::vector<Answer> TextClassifier::predict(const Strings& texts, const AnswerOptions& options) const {
  const Answerer answerer(*state_, options);
  std::vector<Answer> answers;
  with_threads(threads_, [&] { answers = answerer.answer(state_->batch_of(checked(texts, "text"))); });
  return answers;
}

void TextClassifier::update(const Strings& texts, const Strings& labels, const Strings& removed,
                            const Taxonomy& taxonomy) {
  const ClassTable classes = table_of(taxonomy);
  require_listed(labels, classes.size() > 0 ? classes : state_->schema.classes);
  with_threads(threads_, [&] {
    state_ = std::make_shared<State>(
        State{update_from_memory(*state_, checked(texts, "text"), checked(labels, "label"), removed, {}, {}, classes)});
  });
}

void TextClassifier::calibrate(const Strings& texts, const Strings& labels) {
  with_threads(threads_, [&] {
    state_ = std::make_shared<State>(
        State{calibrate_from_memory(*state_, checked(texts, "text"), checked(labels, "label"))});
  });
}

TextClassifier::Strings TextClassifier::labels() const { return state_->schema.label_list(); }

std::vector<ClassInfo> TextClassifier::classes() const { return state_->schema.classes.to_vector(); }

}  // namespace dyad
