#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/data/sparse.h"
#include "core/index/kernels.h"
#include "core/index/top_selector.h"

namespace dyad {

/// What one thread needs to search; a search allocates nothing once this has grown.
struct SearchScratch {
  std::vector<float> scores;
  std::vector<kernels::ScaledRow> dense_rows;
  TopSelector selector;
};

/// One sparse vector a class, stored term by term, for finding their dot products with a query.
class InvertedIndex {
 public:
  InvertedIndex() = default;
  /// Takes one row a class.
  explicit InvertedIndex(const SparseRows& class_vectors);

  /// The dot product with every class. Valid until the scratch is used again.
  std::span<float> score_all(Row query, SearchScratch& scratch) const;

  /// The `count` classes with the greatest dot products, in order.
  std::span<Scored> search(Row query, size_t count, SearchScratch& scratch) const {
    return scratch.selector.select(score_all(query, scratch), count);
  }

  float weight(uint32_t term, uint32_t label) const;
  uint32_t class_count() const { return postings_.columns; }

  void save(ModelWriter& writer, const std::string& name) const;
  static InvertedIndex load(const ModelReader& reader, const std::string& name, uint32_t terms, uint32_t classes);

 private:
  SparseRows postings_;
  // A term that many classes have costs less as a dense row, which SIMD can add. It has no postings.
  Array<uint32_t> dense_row_of_;
  Array<float> dense_;
};

}  // namespace dyad
