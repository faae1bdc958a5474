#include "core/data/ranked_bits.h"

namespace dyad {

RankedBits::RankedBits(Array<uint64_t> words) : words_(std::move(words)) {
  for (const uint64_t word : words_) ranks_.push_back(ranks_.back() + std::popcount(word));
}

void RankedBits::find_all(std::span<const uint32_t> ids, std::vector<uint32_t>& places,
                          std::vector<uint32_t>& numbers) const {
  places.resize(ids.size());
  size_t count = 0;
  for (uint32_t place = 0; place < ids.size(); ++place) {
    places[count] = place;
    count += has(ids[place]) ? 1 : 0;
  }
  places.resize(count);
  numbers.resize(count);
  std::ranges::transform(places, numbers.begin(), [&](uint32_t place) { return find(ids[place]); });
}

std::vector<uint32_t> RankedBits::ids() const {
  std::vector<uint32_t> found;
  for_each_bit(words_.span(), [&](uint32_t id) { found.push_back(id); });
  return found;
}

RankedBits RankedBits::load(const ModelReader& reader, const std::string& name, size_t bound) {
  const Array<uint64_t> words = reader.array<uint64_t>(name, words_for(bound));
  reader.require(words.span().back() >> bound % word_bits == 0, name);
  return RankedBits(words);
}

}  // namespace dyad
