#pragma once

#include "core/base/aligned_vector.h"
#include "core/index/class_index.h"

namespace dyad {

/// Finds the classes of an index, packed or not, that are nearest to a query. One for each thread.
class ClassSearch {
 public:
  explicit ClassSearch(const ClassIndex& index) : index_(index) {}

  void score_all(Row query);
  /// Overrules the search's score of one class.
  void set_score(uint32_t label, float score);
  /// The places in the query of the terms that the scores are without.
  std::span<const uint32_t> skipped() const { return scratch_.coarse.skipped; }
  /// The `count` classes with the greatest scores, in order. Valid until the next call.
  std::span<const Scored> best(size_t count);

  std::span<const Scored> search(Row query, size_t count) {
    score_all(query);
    return best(count);
  }

  /// Its counts of the work so far.
  SearchScratch& scratch() { return scratch_; }

 private:
  struct RareTerm {
    PackedNumbers::View postings;
    uint32_t factor;
  };

  size_t sort_terms(const PackedClasses& packed, Row query);
  void add_rare_terms();

  const ClassIndex& index_;
  SearchScratch scratch_;
  std::vector<RareTerm> rare_terms_;
  /// The scores of a packed index, in whole numbers, and the greatest of each group of them.
  AlignedVector<uint16_t> sums_;
  std::vector<uint16_t> maxima_;
  std::vector<uint64_t> keys_;
  std::vector<Scored> best_;
};

}  // namespace dyad
