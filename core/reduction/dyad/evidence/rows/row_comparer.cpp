#include "core/reduction/dyad/evidence/rows/row_comparer.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

float cosine_of(float product, float squares) { return squares > 0 ? std::min(product / std::sqrt(squares), 1.0F) : 0; }

/// Compilers make a branch of the plain form.
float zero_unless(bool condition, float value) {
  return std::bit_cast<float>(std::bit_cast<uint32_t>(value) & -static_cast<uint32_t>(condition));
}

}  // namespace

void RowComparer::set_query(Row weighted) {
  for (const uint32_t term : query_) weights_[term + 1] = 0;
  query_.assign(weighted.ids.begin(), weighted.ids.end());
  hints_.fill(0);
  word_squares_ = 0;
  gram_squares_ = 0;
  for (size_t entry = 0; entry < weighted.size(); ++entry) {
    const uint32_t term = weighted.ids[entry];
    const float weight = weighted.values[entry];
    weights_[term + 1] = weight;
    hints_[term % hint_count] = 1;
    word_squares_ += zero_unless(term < store_.kinds.word_count, weight * weight);
    gram_squares_ += zero_unless(term >= store_.kinds.first_gram, weight * weight);
  }
}

// Which kind a term is of, and whether the query has it, are branches that the processor cannot foresee. So the sums
// run over all terms, and are read where the kinds meet.
void RowComparer::compare(Neighbour& near) {
  const RoundedRow terms = store_.rows[near.row];
  const RowStore::Kinds kinds = store_.kinds;
  if (running_.size() <= terms.size()) running_.resize(terms.size() + 1);
  Sums all;
  float shared_of_query = 0;
  float shared_of_row = 0;
  size_t words = 0;
  size_t before_grams = 0;
  for (size_t place = 0; place < terms.size(); ++place) {
    const RoundedEntry term = terms[place];
    const float in_query = weight_of(term.id());
    const float square = term.weight() * term.weight();
    all.products += in_query * term.weight();
    all.squares += square;
    running_[place + 1] = all;
    shared_of_query += in_query * in_query;
    shared_of_row += zero_unless(in_query > 0, square);
    words += term.id() < kinds.word_count ? 1 : 0;
    before_grams += term.id() < kinds.first_gram ? 1 : 0;
  }
  // Rounding changes a row's length a little, and a row that equals the query must still be the nearest.
  const float whole = terms.size() < tuning.rows.most_terms && all.squares > 0 ? all.squares : 1;
  const Sums grams{all.products - running_[before_grams].products, all.squares - running_[before_grams].squares};
  near.cosine = cosine_of(all.products, whole);
  near.word_cosine = cosine_of(running_[words].products, running_[words].squares * word_squares_);
  near.gram_cosine = cosine_of(grams.products, grams.squares * gram_squares_);
  near.query_covered = shared_of_query;
  near.row_covered = shared_of_row / whole;
}

}  // namespace dyad
