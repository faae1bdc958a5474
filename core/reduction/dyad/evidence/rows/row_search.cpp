#include "core/reduction/dyad/evidence/rows/row_search.h"

#include <algorithm>
#include <cmath>

#include "core/base/prefetch.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {

void RowSearch::add(ByKind& sums, uint32_t term, float value) const {
  sums.words += term < store_.kinds.word_count ? value : 0;
  sums.grams += term >= store_.kinds.first_gram ? value : 0;
}

RowSearch::ByKind RowSearch::squares_of(Row row) const {
  ByKind squares;
  for (size_t entry = 0; entry < row.size(); ++entry)
    add(squares, row.ids[entry], row.values[entry] * row.values[entry]);
  return squares;
}

void RowSearch::choose_rare_terms(const Query& query) {
  order_.clear();
  for (uint32_t entry = 0; entry < query.size(); ++entry)
    order_.push_back(uint64_t{query.totals[entry].documents} << 32 | entry);
  std::ranges::sort(order_);
  rare_terms_.clear();
  size_t rows = 0;
  size_t postings = 0;
  for (const uint64_t key : order_) {
    const auto entry = static_cast<uint32_t>(key);
    rows += query.totals[entry].documents;
    if (postings > 0 && rows > tuning.rows.most_reached) break;
    const Row list = store_.postings[query.weighted.ids[entry]];
    prefetch(list.ids);
    prefetch(list.values);
    rare_terms_.push_back({list, query.weighted.values[entry]});
    postings += list.size();
  }
}

// Listing a row only when it is first reached would make each step wait for the one before. So a row is listed for
// each of its terms, and the first entry gets its whole sum.
void RowSearch::sum_rare_terms(const Query& query) {
  float* __restrict sums = sums_.data();
  reached_.clear();
  for (const auto [postings, weight] : rare_terms_) {
    for (size_t at = 0; at < postings.size(); ++at) sums[postings.ids[at]] += weight * postings.values[at];
    reached_.insert(reached_.end(), postings.ids.begin(), postings.ids.end());
  }
  for (const Removal& removal : query.left_out.rows) sums[removal.row] = 0;
  reached_sums_.resize(reached_.size());
  for (size_t at = 0; at < reached_.size(); ++at) reached_sums_[at] = std::exchange(sums[reached_[at]], 0);
}

Neighbour RowSearch::compare(const Query& query, uint32_t row) {
  const Row terms = store_.rows[row];
  Neighbour near{row, store_.labels[row]};
  ByKind products;
  for (const Match match : matcher_.match(terms.ids)) {
    const float in_query = query.weighted.values[match.in_query];
    const float in_row = terms.values[match.in_class];
    near.cosine += in_query * in_row;
    near.query_covered += in_query * in_query;
    near.row_covered += in_row * in_row;
    add(products, terms.ids[match.in_class], in_query * in_row);
  }
  const ByKind squares = squares_of(terms);
  if (products.words > 0) near.word_cosine = products.words / std::sqrt(squares.words * query_squares_.words);
  if (products.grams > 0) near.gram_cosine = products.grams / std::sqrt(squares.grams * query_squares_.grams);
  return near;
}

std::span<const Neighbour> RowSearch::find(const Query& query) {
  choose_rare_terms(query);
  sum_rare_terms(query);
  matcher_.set_query(query.weighted.ids);
  query_squares_ = squares_of(query.weighted);
  neighbours_.clear();
  if (reached_sums_.empty()) return {};
  const std::span<const Scored> best = selector_.select(reached_sums_, tuning.rows.neighbours);
  // The rows are far apart in memory, and asking for them all first lets the misses overlap.
  for (const Scored& reached : best) {
    const Row row = store_.rows[reached_[reached.label]];
    prefetch(row.ids);
    prefetch(row.values);
  }
  for (const Scored& reached : best) {
    if (reached.score > 0) neighbours_.push_back(compare(query, reached_[reached.label]));
  }
  std::ranges::sort(neighbours_, {}, [](const Neighbour& near) { return std::pair(-near.cosine, near.row); });
  return neighbours_;
}

}  // namespace dyad
