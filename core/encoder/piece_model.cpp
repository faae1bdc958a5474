#include "core/encoder/piece_model.h"

#include <algorithm>
#include <numeric>

namespace dyad {

Pieces::Pieces(const std::vector<std::string>& pieces) : tokens_(pieces.size()) {
  std::iota(tokens_.begin(), tokens_.end(), 0);
  std::ranges::stable_sort(tokens_, {}, [&](uint32_t token) { return std::string_view(pieces[token]); });
  std::vector<std::string_view> sorted;
  sorted.reserve(pieces.size());
  for (const uint32_t token : tokens_) sorted.emplace_back(pieces[token]);
  sorted_ = StringTable::of(sorted);
}

void Pieces::find_prefixes(std::string_view text, std::vector<Match>& matches) const {
  matches.clear();
  auto first = tokens_.begin();
  auto last = tokens_.end();
  const auto piece_of = [&](const uint32_t& entry) { return sorted_[&entry - tokens_.data()]; };
  for (size_t depth = 0; depth < text.size() && first != last; ++depth) {
    const int wanted = static_cast<unsigned char>(text[depth]);
    const auto byte_of = [&](const uint32_t& entry) {
      return depth < piece_of(entry).size() ? static_cast<unsigned char>(piece_of(entry)[depth]) : -1;
    };
    first = std::ranges::lower_bound(first, last, wanted, {}, byte_of);
    last = std::ranges::upper_bound(first, last, wanted, {}, byte_of);
    if (first != last && piece_of(*first).size() == depth + 1) matches.push_back({*first, depth + 1});
  }
}

}  // namespace dyad
