#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "core/data/dataset.h"

namespace dyad {

/// Numbers some of the ids below a bound, in their order, at a bit and a half for each id. Immutable.
class RankedBits {
 public:
  RankedBits() = default;

  template <class Chooses>
  static RankedBits of(size_t bound, const Chooses& chooses) {
    std::vector<uint64_t> words(words_for(bound));
    for (size_t id = 0; id < bound; ++id) words[id / word_bits] |= uint64_t{chooses(id)} << id % word_bits;
    return RankedBits(std::move(words));
  }

  bool has(uint32_t id) const { return (words_[id / word_bits] >> id % word_bits & 1) != 0; }
  /// The id's number, or no_id.
  uint32_t find(uint32_t id) const {
    const uint64_t word = words_[id / word_bits];
    const uint64_t bit = uint64_t{1} << id % word_bits;
    return (word & bit) == 0 ? no_id : ranks_[id / word_bits] + std::popcount(word & (bit - 1));
  }

  /// The places in `ids` of those that have numbers, and their numbers. It has no branch to foresee.
  void find_all(std::span<const uint32_t> ids, std::vector<uint32_t>& places, std::vector<uint32_t>& numbers) const;

  /// The ids that have numbers.
  uint32_t count() const { return ranks_.back(); }
  std::vector<uint32_t> ids() const;

  void save(ModelWriter& writer, const std::string& name) const { writer.put_array(name, words_); }
  static RankedBits load(const ModelReader& reader, const std::string& name, size_t bound);

  static constexpr size_t word_bits = 64;
  static size_t words_for(size_t bound) { return bound / word_bits + 1; }

 private:
  explicit RankedBits(Array<uint64_t> words);

  Array<uint64_t> words_;
  /// The bits before each word, and last all of them.
  std::vector<uint32_t> ranks_ = {0};
};

/// Calls `visit` with the place of each bit that is set, in order.
template <class Visit>
void for_each_bit(std::span<const uint64_t> words, const Visit& visit) {
  for (size_t index = 0; index < words.size(); ++index) {
    for (uint64_t rest = words[index]; rest != 0; rest &= rest - 1)
      visit(static_cast<uint32_t>(index * RankedBits::word_bits + std::countr_zero(rest)));
  }
}

}  // namespace dyad
