#include "core/reduction/dyad/query.h"

#include "core/base/prefetch.h"

namespace dyad {

// A term that no remaining row has would not be in the vocabulary.
void QueryMaker::begin(const Document& document, Row left_out, size_t twins) {
  const ClassStatistics& statistics = index_.statistics;
  const auto resize = [&](size_t size) {
    terms_.resize(size);
    counts_.resize(size);
    in_left_out_.resize(size);
    query_.totals.resize(size);
  };
  for (const uint32_t term : document.terms.ids) {
    statistics.of_term.prefetch(term);
    prefetch_line(index_.weighting.idf().data() + term);
  }
  for (const uint32_t term : document.terms.ids) prefetch_line(&statistics.of_term[term]);
  resize(document.terms.size());
  size_t kept = 0;
  uint32_t place = 0;
  for (size_t entry = 0; entry < document.terms.size(); ++entry) {
    const uint32_t term = document.terms.ids[entry];
    while (place < left_out.size() && left_out.ids[place] < term) ++place;
    const bool is_left_out = place < left_out.size() && left_out.ids[place] == term;
    const TermTotals& totals = statistics.of_term[term];
    terms_[kept] = term;
    counts_[kept] = document.terms.values[entry];
    in_left_out_[kept] = is_left_out ? place : no_id;
    query_.totals[kept] = totals;
    kept += totals.documents > (is_left_out ? twins : 0) ? 1 : 0;
  }
  resize(kept);
  query_.document = document;
  query_.document.terms = {terms_, counts_};
  query_.weighted = index_.weighting.apply(query_.document.terms, weights_);
  query_.documents = statistics.documents;
  query_.length = statistics.length;
  query_.classes = statistics.class_count();
}

const Query& QueryMaker::of(const Document& document, const Dataset* data) {
  query_.left_out = {data, {}};
  begin(document, {}, 0);
  return query_;
}

void QueryMaker::take_out(Removal& removal) {
  const ClassStatistics& statistics = index_.statistics;
  const Row row = query_.left_out.data->rows[removal.row];
  remainder_.find(statistics, removal.label, row, index_.weighting.apply(row, left_out_weights_));
  removal.totals = remainder_.totals;
  removal.terms.resize(query_.size());
  --query_.documents;
  query_.length -= statistics.of_class[removal.label].length - removal.totals.length;
  for (size_t entry = 0; entry < query_.size(); ++entry) {
    const uint32_t place = in_left_out_[entry];
    if (place == no_id) {
      removal.terms[entry] = find_term(statistics.terms[removal.label], terms_[entry]);
      continue;
    }
    removal.terms[entry] = remainder_.terms[place];
    const float classmates = removal.terms[entry].documents;
    TermTotals& totals = query_.totals[entry];
    totals.count -= row.values[place];
    --totals.documents;
    totals.classes -= classmates > 0 ? 0 : 1;
    totals.pairs -= 2 * classmates;
  }
}

const Query& QueryMaker::leaving_out(const Document& document, const LeavingOut& rows, uint32_t row) {
  LeftOut& left_out = query_.left_out;
  left_out = {&rows.data, {}};
  uint32_t twin = row;
  do {
    for (const uint32_t label : rows.data.labels_of(twin)) {
      // A class can lose only one row, and merging leaves it no second.
      if (left_out.from(label) == nullptr) left_out.rows.push_back({twin, label});
    }
    twin = rows.next_twin[twin];
  } while (twin != row);
  begin(document, rows.data.rows[row], left_out.rows.size());
  for (Removal& removal : left_out.rows) take_out(removal);
  return query_;
}

}  // namespace dyad
