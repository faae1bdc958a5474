#include "core/reduction/dyad/evidence/rows/row_comparer.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace dyad {
namespace {

float cosine_of(float product, float squares) { return squares > 0 ? std::min(product / std::sqrt(squares), 1.0F) : 0; }

/// Compilers make a branch of the plain form.
float zero_unless(bool condition, float value) {
  return std::bit_cast<float>(std::bit_cast<uint32_t>(value) & -static_cast<uint32_t>(condition));
}

}  // namespace

void RowComparer::set_query(Row weighted) {
  // So that few searches take a second step.
  constexpr size_t slots_a_term = 8;
  slots_.assign(std::bit_ceil(slots_a_term * weighted.size() + 1), {});
  hints_.fill(0);
  word_squares_ = 0;
  gram_squares_ = 0;
  for (size_t entry = 0; entry < weighted.size(); ++entry) {
    const uint32_t term = weighted.ids[entry];
    const float weight = weighted.values[entry];
    slots_[place_among(slots_, term)] = {term, weight};
    hints_[term % hint_count] = 1;
    word_squares_ += zero_unless(term < store_.kinds.word_count, weight * weight);
    gram_squares_ += zero_unless(term >= store_.kinds.first_gram, weight * weight);
  }
}

// Whether the query has a term is a branch that the processor cannot foresee, so those that it may have are listed.
RowComparer::Sums RowComparer::sum_below(RoundedRow terms, uint32_t end, size_t& place) {
  RoundedEntry* hinted = hinted_.data();
  size_t count = 0;
  uint64_t squares = 0;
  size_t at = place;
  for (; at < terms.size() && terms[at].id() < end; ++at) {
    const RoundedEntry term = terms[at];
    squares += uint64_t{term.whole_weight()} * term.whole_weight();
    hinted[count] = term;
    count += hints_[term.id() % hint_count];
  }
  place = at;
  Sums sums{.squares = static_cast<float>(squares) * RoundedEntry::unit * RoundedEntry::unit};
  for (const RoundedEntry term : std::span(hinted, count)) {
    const float in_query = slots_[place_among(slots_, term.id())].value;
    sums.products += in_query * term.weight();
    sums.shared_of_query += in_query * in_query;
    sums.shared_of_row += zero_unless(in_query > 0, term.weight() * term.weight());
  }
  return sums;
}

void RowComparer::compare(Neighbour& near) {
  const RoundedRow terms = store_.rows[near.row];
  if (hinted_.size() < terms.size()) hinted_.resize(terms.size());
  size_t place = 0;
  const Sums words = sum_below(terms, store_.kinds.word_count, place);
  const Sums pairs = sum_below(terms, store_.kinds.first_gram, place);
  const Sums grams = sum_below(terms, no_id, place);
  const auto all = [&](float Sums::*part) { return words.*part + pairs.*part + grams.*part; };
  // Rounding changes a row's length a little, and a row that equals the query must still be the nearest.
  const float whole = terms.size() < store_.most_terms && all(&Sums::squares) > 0 ? all(&Sums::squares) : 1;
  near.cosine = cosine_of(all(&Sums::products), whole);
  near.word_cosine = cosine_of(words.products, words.squares * word_squares_);
  near.gram_cosine = cosine_of(grams.products, grams.squares * gram_squares_);
  near.query_covered = all(&Sums::shared_of_query);
  near.row_covered = all(&Sums::shared_of_row) / whole;
}

}  // namespace dyad
