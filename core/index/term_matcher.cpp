#include "core/index/term_matcher.h"

#include "core/index/kernels.h"

namespace dyad {

void TermMatcher::set_query(std::span<const uint32_t> terms) {
  for (const uint32_t term : query_) bitmap_[term / 32] = 0;
  query_.assign(terms.begin(), terms.end());
  for (size_t place = terms.size(); place-- > 0;) {
    bitmap_[terms[place] / 32] |= 1U << (terms[place] % 32);
    first_in_word_[terms[place] / 32] = static_cast<uint32_t>(place);
  }
  matches_.resize(terms.size() + 1);
}

size_t TermMatcher::match_by_scan(std::span<const uint32_t> class_terms) {
  if (places_.size() < class_terms.size() + kernels::block) places_.resize(class_terms.size() + kernels::block);
  const size_t count = kernels::collect_marked(class_terms, bitmap_.data(), places_.data());
  for (size_t index = 0; index < count; ++index) {
    const uint32_t term = class_terms[places_[index]];
    uint32_t in_query = first_in_word_[term / 32];
    while (query_[in_query] != term) ++in_query;
    matches_[index] = {in_query, places_[index]};
  }
  return count;
}

size_t TermMatcher::match_by_search(std::span<const uint32_t> class_terms) {
  size_t count = 0;
  for (uint32_t in_query = 0; in_query < query_.size(); ++in_query) {
    // Without branches, the searches for several terms overlap in the processor.
    size_t low = 0;
    for (size_t size = class_terms.size(); size > 1; size -= size / 2) {
      low += class_terms[low + size / 2] <= query_[in_query] ? size / 2 : 0;
    }
    matches_[count] = {in_query, static_cast<uint32_t>(low)};
    count += class_terms[low] == query_[in_query] ? 1 : 0;
  }
  return count;
}

std::span<const Match> TermMatcher::match(std::span<const uint32_t> class_terms) {
  const bool is_long = class_terms.size() > 32 * query_.size();
  return {matches_.data(), is_long ? match_by_search(class_terms) : match_by_scan(class_terms)};
}

}  // namespace dyad
