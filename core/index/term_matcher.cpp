#include "core/index/term_matcher.h"

#include <algorithm>
#include <bit>

#include "core/index/kernels.h"

namespace dyad {
namespace {

// A search, and the preparation of all searches in a class, cost about as much as scanning so many terms.
constexpr size_t terms_scanned_in_one_search = 6;
constexpr size_t terms_scanned_in_preparing = 2 * kernels::block;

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

size_t TermMatcher::match_by_search(std::span<const uint32_t> class_terms) {
  kernels::find_places(query_, class_terms, places_.data());
  // Gathering the hits as bits keeps stores out of the loop, which the next loads would wait for.
  constexpr size_t word_bits = 64;
  size_t count = 0;
  for (size_t first = 0; first < query_.size(); first += word_bits) {
    uint64_t hits = 0;
    for (size_t place = std::min(first + word_bits, query_.size()); place-- > first;)
      hits = 2 * hits + (class_terms[places_[place]] == query_[place] ? 1 : 0);
    for (; hits != 0; hits &= hits - 1) {
      const auto place = static_cast<uint32_t>(first + std::countr_zero(hits));
      matches_[count++] = {place, places_[place]};
    }
  }
  return count;
}

std::span<const Match> TermMatcher::match(std::span<const uint32_t> class_terms) {
  const bool is_long = class_terms.size() > terms_scanned_in_preparing + terms_scanned_in_one_search * query_.size();
  return {matches_.data(), is_long ? match_by_search(class_terms) : match_by_scan(class_terms)};
}

}  // namespace dyad
