#include "core/data/ranked_bits.h"

namespace dyad {

RankedBits::RankedBits(Array<uint64_t> words) : words_(std::move(words)) {
  for (const uint64_t word : words_) ranks_.push_back(ranks_.back() + std::popcount(word));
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
