#include "core/encoder/piece_model.h"

#include <algorithm>
#include <numeric>

namespace dyad {

Pieces::Pieces(const std::vector<std::string>& pieces) : places_(pieces.size()) {
  std::iota(places_.begin(), places_.end(), 0);
  tokens_ = places_;
  std::ranges::stable_sort(tokens_, {}, [&](uint32_t token) { return std::string_view(pieces[token]); });
  std::vector<std::string_view> sorted;
  sorted.reserve(pieces.size());
  for (const uint32_t token : tokens_) sorted.emplace_back(pieces[token]);
  sorted_ = StringTable::of(sorted);
}

void Pieces::find_prefixes(std::string_view text, std::vector<Match>& matches) const {
  matches.clear();
  auto first = places_.begin();
  auto last = places_.end();
  for (size_t depth = 0; depth < text.size() && first != last; ++depth) {
    const int wanted = static_cast<unsigned char>(text[depth]);
    const auto byte_of = [&](uint32_t place) {
      return depth < sorted_[place].size() ? static_cast<unsigned char>(sorted_[place][depth]) : -1;
    };
    first = std::ranges::lower_bound(first, last, wanted, {}, byte_of);
    last = std::ranges::upper_bound(first, last, wanted, {}, byte_of);
    if (first != last && sorted_[*first].size() == depth + 1) matches.push_back({tokens_[*first], depth + 1});
  }
}

}  // namespace dyad
