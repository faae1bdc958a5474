#include "core/model/reasons.h"

#include "core/base/error.h"

namespace dyad {

std::vector<Reason> reasons_for(const Classifier& classifier, Row row, uint32_t label, size_t most) {
  const InvertedIndex* weights = classifier.model->term_weights();
  if (weights == nullptr) fail("method '{}' has no weight for each word", classifier.method->name);
  const Vocabulary& vocabulary = classifier.schema.vocabulary;
  std::vector<float> storage;
  const Row weighted = classifier.model->weighting().apply(row, storage);
  std::vector<Reason> reasons;
  bool has_word = false;
  double total = 0;
  for (size_t entry = 0; entry < row.size(); ++entry) {
    // The n-grams have the last columns.
    const bool is_gram = vocabulary.is_text() && vocabulary.keys()[row.ids[entry]] >= term_key(TermKind::gram, 0);
    const double product = weighted.values[entry] * weights->weight(row.ids[entry], label);
    if (!(product > 0) || (is_gram && has_word)) continue;
    has_word = has_word || !is_gram;
    reasons.push_back({vocabulary.name(row.ids[entry]), product});
    total += product;
  }
  std::stable_sort(reasons.begin(), reasons.end(), [](const Reason& a, const Reason& b) { return a.share > b.share; });
  reasons.resize(std::min(most, reasons.size()));
  for (Reason& reason : reasons) reason.share /= total;
  return reasons;
}

}  // namespace dyad
