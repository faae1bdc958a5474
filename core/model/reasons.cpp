#include "core/model/reasons.h"

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {

Explainer::Explainer(const Classifier& classifier)
    : classifier_(classifier), weight_of_(classifier.model->term_weight()), tokeniser_(classifier.schema.terms) {
  if (!weight_of_) fail("method '{}' has no weight for each word", classifier.method->name);
}

std::vector<uint32_t> Explainer::terms_of(std::string_view text) {
  std::vector<TermEntry> entries;
  tokeniser_.add_terms(text, entries, nullptr);
  std::vector<uint32_t> terms;
  terms.reserve(entries.size());
  for (const TermEntry& entry : entries) terms.push_back(classifier_.schema.vocabulary.find(entry.key));
  return terms;
}

// Each word is tokenised alone and then with the one before, so this holds for any term options.
void Explainer::find_words(std::string_view text) {
  std::string previous;
  std::vector<uint32_t> of_previous;
  for (const std::string& word : split(tokeniser_.words_of(text), '\0')) {
    const std::vector<uint32_t> own = terms_of(word);
    if (own.empty()) continue;
    for (const uint32_t term : own) words_of_term_[term].push_back(word);
    for (const uint32_t term : terms_of(fmt::format("{} {}", previous, word))) {
      if (previous.empty() || std::ranges::count(own, term) + std::ranges::count(of_previous, term) > 0) continue;
      words_of_term_[term].insert(words_of_term_[term].end(), {previous, word});
    }
    previous = word;
    of_previous = own;
  }
}

void Explainer::set_row(Row terms, std::string_view text) {
  weighted_ = classifier_.model->weighting().apply(terms, storage_);
  words_of_term_.clear();
  if (classifier_.schema.content == Content::text && !text.empty()) return find_words(text);
  for (const uint32_t term : terms.ids) words_of_term_[term] = {classifier_.schema.vocabulary.name(term)};
}

std::vector<Reason> Explainer::reasons_for(uint32_t label, size_t most) const {
  std::map<std::string_view, double> of_word;
  double total = 0;
  for (size_t entry = 0; entry < weighted_.size(); ++entry) {
    const uint32_t term = weighted_.ids[entry];
    const double product = weighted_.values[entry] * weight_of_(term, label);
    const auto words = words_of_term_.find(term);
    if (!(product > 0) || words == words_of_term_.end()) continue;
    for (const std::string& word : words->second) of_word[word] += product / static_cast<double>(words->second.size());
    total += product;
  }
  std::vector<Reason> reasons;
  reasons.reserve(of_word.size());
  for (const auto& [word, weight] : of_word) reasons.push_back({std::string(word), weight / total});
  std::ranges::stable_sort(reasons, std::greater(), &Reason::share);
  reasons.resize(std::min(most, reasons.size()));
  return reasons;
}

std::vector<Reason> reasons_for(const Classifier& classifier, Row row, uint32_t label, size_t most) {
  Explainer explainer(classifier);
  explainer.set_row(row, "");
  return explainer.reasons_for(label, most);
}

}  // namespace dyad
