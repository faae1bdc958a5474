#pragma once

#include "core/data/packed_numbers.h"
#include "core/index/class_statistics.h"

namespace dyad {

/// Postings, each with a tally. Nearly all have one of a few tallies, whose code fits the bits that a posting leaves
/// free in its word; so it costs no room, and no further cache miss. Immutable.
class TalliedPostings {
 public:
  TalliedPostings() = default;
  /// Each posting is a class and, in the low bits, a level. Each code is a place in `tallies`.
  TalliedPostings(const PackedNumbers& postings, const PackedNumbers& codes, std::span<const ClassTerm> tallies,
                  uint32_t classes);

  const PackedNumbers& postings() const { return postings_; }
  const ClassTerm& tally(size_t place) const {
    const uint64_t code = short_code(place);
    return tallies_[code == escape_ ? long_code(place) : code];
  }

  void save(ModelWriter& writer, const std::string& name) const;
  /// Also reads postings whose codes lie apart.
  static TalliedPostings load(const ModelReader& reader, const std::string& name, uint32_t classes);

 private:
  /// A long code is found by counting the escapes from the start of a block of so many postings.
  static constexpr size_t block_size = 32;

  explicit TalliedPostings(uint32_t classes);
  void set_words(PackedNumbers words);
  uint64_t short_code(size_t place) const { return words_[place] >> posting_bits_; }
  uint64_t long_code(size_t place) const;
  bool are_codes_sane() const;

  int posting_bits_ = 0;
  /// The greatest short code, which says that the posting has a long one.
  uint64_t escape_ = 0;
  /// A short code above a posting, and the same without the code.
  PackedNumbers words_;
  PackedNumbers postings_;
  /// The long codes, in the order of their postings, and where those of each block start.
  PackedNumbers long_codes_;
  PackedNumbers block_starts_;
  /// The commonest first.
  Array<ClassTerm> tallies_;
};

}  // namespace dyad
