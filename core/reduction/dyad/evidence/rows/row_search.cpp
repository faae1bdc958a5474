#include "core/reduction/dyad/evidence/rows/row_search.h"

#include <algorithm>
#include <cmath>

#include "core/base/prefetch.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {

void RowSearch::add(ByKind& sums, uint32_t term, float value) const {
  sums.all += value;
  sums.words += term < store_.kinds.word_count ? value : 0;
  sums.grams += term >= store_.kinds.first_gram ? value : 0;
}

void RowSearch::choose_rare_terms(const Query& query) {
  order_.clear();
  for (uint32_t entry = 0; entry < query.size(); ++entry)
    order_.push_back(uint64_t{query.totals[entry].documents} << 32 | entry);
  // Few of a long query's terms are used, so the rest stay unsorted.
  std::ranges::make_heap(order_, std::greater());
  rare_terms_.clear();
  size_t rows = 0;
  size_t postings = 0;
  for (; !order_.empty(); order_.pop_back()) {
    const auto entry = static_cast<uint32_t>(order_.front());
    rows += query.totals[entry].documents;
    if (postings > 0 && rows > tuning.rows.most_reached) break;
    const RoundedRow list = store_.postings[query.weighted.ids[entry]];
    prefetch(list.entries.bytes());
    rare_terms_.push_back({list, query.weighted.values[entry]});
    postings += list.size();
    std::ranges::pop_heap(order_, std::greater());
  }
  reached_.resize(postings);
}

// Listing a row only when it is first reached would make each step wait for the one before. So a row is listed for
// each of its terms, and the first entry gets its whole sum.
void RowSearch::sum_rare_terms(const Query& query) {
  float* __restrict sums = sums_.data();
  uint32_t* __restrict reached = reached_.data();
  for (const auto [postings, weight] : rare_terms_) {
    for (size_t at = 0; at < postings.size(); ++at) {
      const RoundedEntry posting = postings[at];
      sums[posting.id()] += weight * posting.weight();
      *reached++ = posting.id();
    }
  }
  for (const Removal& removal : query.left_out.rows) sums[removal.row] = 0;
  reached_sums_.resize(reached_.size());
  for (size_t at = 0; at < reached_.size(); ++at) reached_sums_[at] = std::exchange(sums[reached_[at]], 0);
}

Neighbour RowSearch::compare(uint32_t row) {
  const RoundedRow terms = store_.rows[row];
  Neighbour near{row, store_.label_of(row)};
  ByKind products;
  ByKind squares;
  for (size_t place = 0; place < terms.size(); ++place) {
    const RoundedEntry term = terms[place];
    const float in_query = query_weights_[term.id()];
    const float square = term.weight() * term.weight();
    near.query_covered += in_query * in_query;
    near.row_covered += static_cast<float>(in_query > 0) * square;
    add(products, term.id(), in_query * term.weight());
    add(squares, term.id(), square);
  }
  // Rounding changes a row's length a little, and a row that equals the query must still be the nearest.
  const float whole = terms.size() < tuning.rows.most_terms && squares.all > 0 ? squares.all : 1;
  near.cosine = std::min(products.all / std::sqrt(whole), 1.0F);
  near.row_covered /= whole;
  if (products.words > 0) near.word_cosine = products.words / std::sqrt(squares.words * query_squares_.words);
  if (products.grams > 0) near.gram_cosine = products.grams / std::sqrt(squares.grams * query_squares_.grams);
  return near;
}

std::span<const Neighbour> RowSearch::find(const Query& query) {
  choose_rare_terms(query);
  sum_rare_terms(query);
  neighbours_.clear();
  if (reached_sums_.empty()) return {};
  const std::span<const Scored> best = selector_.select(reached_sums_, tuning.rows.neighbours);
  // The rows are far apart in memory, and asking for them all first lets the misses overlap.
  for (const Scored& reached : best) prefetch(store_.rows[reached_[reached.label]].entries.bytes());
  const auto [terms, weights] = query.weighted;
  query_squares_ = {};
  for (size_t entry = 0; entry < terms.size(); ++entry) {
    query_weights_[terms[entry]] = weights[entry];
    add(query_squares_, terms[entry], weights[entry] * weights[entry]);
  }
  for (const Scored& reached : best) {
    if (reached.score > 0) neighbours_.push_back(compare(reached_[reached.label]));
  }
  for (const uint32_t term : terms) query_weights_[term] = 0;
  std::ranges::sort(neighbours_, {}, [](const Neighbour& near) { return std::pair(-near.cosine, near.row); });
  return neighbours_;
}

}  // namespace dyad
