#pragma once

#include "core/data/packed_numbers.h"
#include "core/data/ranked_bits.h"
#include "core/index/coarse_rows.h"
#include "core/index/posting_kernels.h"
#include "core/index/rounded_terms.h"
#include "core/index/tallied_postings.h"

namespace dyad {

/// What each class has of each term, rounded, in about four bytes an entry. One copy serves both the search and the
/// features. Immutable.
///
/// A rare term has a list of its classes. The search reads all of it, so it is in the cache when the candidates'
/// entries are wanted. A common term has a byte for every class, which SIMD can add, and its entries lie class by
/// class, behind a bitmap.
struct PackedClasses {
  struct RareTerms {
    PackedNumbers starts;
    TalliedPostings entries;
    Array<int8_t> svm_weights;

    /// A class and, in the low bits, a level.
    const PackedNumbers& postings() const { return entries.postings(); }
    PackedNumbers::View of_term(uint32_t term) const { return postings().between(starts[term], starts[term + 1]); }
    kernels::PostingList list_of(uint32_t term) const {
      return {starts[term], static_cast<uint32_t>(starts[term + 1] - starts[term])};
    }
  };

  struct CommonTerms {
    RankedBits numbers;
    /// For each class, a bit for each of those numbers.
    Array<uint64_t> bitmaps;
    PackedNumbers starts;
    /// A place in `tallies` and, in the low bits, a level.
    PackedNumbers entries;
    Array<ClassTerm> tallies;
    Array<int8_t> svm_weights;
    Array<CoarseRows::Scale> scales;
    /// Made from the rest, and not stored.
    CoarseRows rows;

    size_t bitmap_words() const { return RankedBits::words_for(numbers.count()); }
    std::span<const uint64_t> bitmap_of(size_t label) const {
      return bitmaps.span().subspan(label * bitmap_words(), bitmap_words());
    }
  };

  RareTerms rare;
  CommonTerms common;
  /// One over each class's factor.
  Array<float> per_factor;
  /// See CoarseRows::leave_out.
  float error = 0;

  uint32_t class_count() const { return static_cast<uint32_t>(per_factor.size()); }
  uint32_t term_count() const { return static_cast<uint32_t>(rare.starts.size() - 1); }
  bool has_svm_weights() const { return !rare.svm_weights.empty() || !common.svm_weights.empty(); }

  ClassTerm rare_entry(size_t place) const {
    const uint64_t posting = rare.postings()[place];
    return rounding::restored(rare.entries.tally(place), posting, per_factor[posting >> rounding::level_bits]);
  }
  ClassTerm common_entry(size_t place, uint32_t label) const {
    const uint64_t entry = common.entries[place];
    return rounding::restored(common.tallies[entry >> rounding::level_bits], entry, per_factor[label]);
  }
  float search_weight(uint32_t term, uint32_t label) const;

  void make_coarse_rows();

  void save(ModelWriter& writer) const;
  static PackedClasses load(const ModelReader& reader, uint32_t terms, uint32_t classes);
};

}  // namespace dyad
