#include "core/reduction/dyad/query.h"

namespace dyad {

const Query& QueryMaker::of(const Document& document) {
  const ClassStatistics& statistics = index_.statistics;
  query_.document = document;
  query_.weighted = index_.weighting.apply(document.terms, weights_);
  query_.totals.resize(document.terms.size());
  for (size_t entry = 0; entry < query_.totals.size(); ++entry)
    query_.totals[entry] = statistics.of_term[document.terms.ids[entry]];
  query_.documents = statistics.documents;
  query_.length = statistics.length;
  query_.classes = statistics.class_count();
  query_.left_out.row = no_id;
  query_.left_out.label = no_id;
  return query_;
}

const Query& QueryMaker::leaving_out(Document document, const Dataset& data, uint32_t row) {
  const ClassStatistics& statistics = index_.statistics;
  const Row whole = document.terms;
  const uint32_t label = data.labels[row];
  remainder_.find(statistics, label, whole, index_.weighting.apply(whole, weights_));
  LeftOut& left_out = query_.left_out;
  left_out.terms.clear();
  terms_.clear();
  counts_.clear();
  for (size_t entry = 0; entry < whole.size(); ++entry) {
    // A term that no other row has would not be in the vocabulary.
    if (statistics.of_term[whole.ids[entry]].documents < 2) continue;
    terms_.push_back(whole.ids[entry]);
    counts_.push_back(whole.values[entry]);
    left_out.terms.push_back(remainder_.terms[entry]);
  }
  document.terms = {terms_, counts_};
  of(document);

  left_out.data = &data;
  left_out.row = row;
  left_out.label = label;
  left_out.totals = remainder_.totals;
  --query_.documents;
  query_.length -= statistics.of_class[label].length - remainder_.totals.length;
  for (size_t entry = 0; entry < query_.size(); ++entry) {
    const float classmates = left_out.terms[entry].documents;
    TermTotals& totals = query_.totals[entry];
    totals.count -= counts_[entry];
    --totals.documents;
    totals.classes -= classmates > 0 ? 0 : 1;
    totals.pairs -= 2 * classmates;
  }
  return query_;
}

}  // namespace dyad
