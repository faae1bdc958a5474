#include "core/index/term_matcher.h"

#include <algorithm>

#include "core/index/kernels.h"

namespace dyad {
namespace {

// A binary search costs about as much as scanning this many terms, as measured on real text.
constexpr size_t terms_scanned_in_one_search = 32;

}  // namespace

void TermMatcher::set_query(std::span<const uint32_t> terms) {
  for (const uint32_t term : query_) bitmap_[term / 32] = 0;
  query_.assign(terms.begin(), terms.end());
  for (uint32_t place = 0; place < terms.size(); ++place) {
    bitmap_[terms[place] / 32] |= 1U << (terms[place] % 32);
    place_of_[terms[place]] = place;
  }
  matches_.resize(terms.size() + 1);
  places_.resize(terms.size() + 1);
}

size_t TermMatcher::match_by_scan(std::span<const uint32_t> class_terms) {
  const size_t count = kernels::collect_marked(class_terms, bitmap_.data(), places_.data());
  for (size_t index = 0; index < count; ++index)
    matches_[index] = {place_of_[class_terms[places_[index]]], places_[index]};
  return count;
}

// All the binary searches take each step together and without branches, so their cache misses overlap.
size_t TermMatcher::match_by_search(std::span<const uint32_t> class_terms) {
  uint32_t* __restrict lows = places_.data();
  const size_t terms = query_.size();
  std::fill_n(lows, terms, 0);
  for (auto size = static_cast<uint32_t>(class_terms.size()); size > 1; size -= size / 2) {
    const uint32_t* middle = class_terms.data() + size / 2;
    for (size_t place = 0; place < terms; ++place)
      lows[place] += (size / 2) & -static_cast<uint32_t>(middle[lows[place]] <= query_[place]);
  }
  size_t count = 0;
  for (uint32_t place = 0; place < terms; ++place) {
    matches_[count] = {place, lows[place]};
    count += class_terms[lows[place]] == query_[place] ? 1 : 0;
  }
  return count;
}

std::span<const Match> TermMatcher::match(std::span<const uint32_t> class_terms) {
  const bool is_long = class_terms.size() > terms_scanned_in_one_search * query_.size();
  return {matches_.data(), is_long ? match_by_search(class_terms) : match_by_scan(class_terms)};
}

}  // namespace dyad
