#include "baselines/methods.h"
#include "core/base/error.h"
#include "core/base/unicode.h"
#include "core/model/answerer.h"
#include "core/model/trust.h"
#include "core/model/update.h"
#include "dyad/dyad.h"

namespace dyad {
namespace {

std::vector<std::string_view> checked(const TextClassifier::Strings& strings, std::string_view what) {
  const auto bad = std::ranges::find_if_not(strings, is_utf8);
  if (bad != strings.end()) fail("the {} of row {} is not UTF-8", what, bad - strings.begin());
  return {strings.begin(), strings.end()};
}

ClassTable table_of(const std::vector<ClassInfo>& classes) {
  for (size_t place = 0; place < classes.size(); ++place) {
    const ClassInfo& each = classes[place];
    if (!is_utf8(each.code) || !is_utf8(each.name) || !is_utf8(each.description))
      fail("class {} of the list is not UTF-8", place);
  }
  return ClassTable(classes);
}

}  // namespace

struct TextClassifier::State : Classifier {};

TextClassifier::TextClassifier(State state, size_t threads)
    : state_(std::make_shared<State>(std::move(state))), threads_(threads) {}

TextClassifier TextClassifier::train(const Strings& texts, const Strings& labels, const TrainOptions& options) {
  const Method& method = find_method(all_methods(), options.method);
  const TrainingOptions chosen(method, options.settings);
  const ClassTable classes = table_of(options.classes);
  State state;
  with_threads(options.threads, [&] {
    LabelledBatch rows =
        labelled_batch_of(checked(texts, "text"), checked(labels, "label"), chosen.terms, method.reads_text);
    rows.schema.classes = classes;
    state = {Classifier::train_batch(method, std::move(rows), chosen.of_method, options.seed)};
  });
  return {std::move(state), options.threads};
}

TextClassifier TextClassifier::load(const std::filesystem::path& path) {
  return {{Classifier::load(path, all_methods())}, 0};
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

void TextClassifier::update(const Strings& texts, const Strings& labels, const Strings& removed) {
  with_threads(threads_, [&] {
    state_ = std::make_shared<State>(
        State{update_from_memory(*state_, checked(texts, "text"), checked(labels, "label"), removed)});
  });
}

void TextClassifier::calibrate(const Strings& texts, const Strings& labels) {
  with_threads(threads_, [&] {
    state_ = std::make_shared<State>(
        State{calibrate_from_memory(*state_, checked(texts, "text"), checked(labels, "label"))});
  });
}

TextClassifier::Strings TextClassifier::labels() const { return state_->schema.labels.to_vector(); }

std::vector<ClassInfo> TextClassifier::classes() const { return state_->schema.classes.to_vector(); }

}  // namespace dyad
