#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/data/sparse.h"
#include "core/index/coarse_rows.h"
#include "core/index/top_selector.h"

namespace dyad {

/// What one thread needs to search; a search allocates nothing once this has grown.
struct SearchScratch {
  std::vector<float> scores;
  std::vector<kernels::ScaledRow> dense_rows;
  CoarseRows::Scratch coarse;
  TopSelector selector;
  /// Over all searches so far: the postings visited, each class of a dense row counting as one, and their bytes.
  uint64_t postings = 0;
  uint64_t bytes = 0;
};

/// One sparse vector a class, given piece by piece so that the weights need never lie in memory together.
struct ClassVectors {
  Pattern pattern;
  /// Writes the weights of one class's entries from `first` on, which counts through the whole pattern.
  std::function<void(uint32_t label, size_t first, std::span<float> weights)> weigh;
};

/// One sparse vector a class, stored term by term, for finding their dot products with a query.
class InvertedIndex {
 public:
  InvertedIndex() = default;
  /// Takes one row a class. Its search is exact.
  explicit InvertedIndex(const SparseRows& class_vectors);
  /// With an `error` above 0 the search is pruned, as CoarseRows::leave_out says, and no weight may be negative.
  InvertedIndex(const ClassVectors& vectors, float error);
  /// Takes one row a term. Its search is exact.
  static InvertedIndex of_postings(const SparseRows& postings);

  /// The dot product with every class. Valid until the scratch is used again.
  std::span<float> score_all(Row query, SearchScratch& scratch) const;

  /// The `count` classes with the greatest dot products, in order.
  std::span<Scored> search(Row query, size_t count, SearchScratch& scratch) const {
    return scratch.selector.select(score_all(query, scratch), count);
  }

  float weight(uint32_t term, uint32_t label) const;
  /// Of each class's vector.
  std::vector<double> squared_lengths() const;
  uint32_t class_count() const { return postings_.columns; }
  float error() const { return error_; }

  void save(ModelWriter& writer, const std::string& name) const;
  static InvertedIndex load(const ModelReader& reader, const std::string& name, uint32_t terms, uint32_t classes);

 private:
  template <class ForEachWeight>
  void build(uint32_t terms, uint32_t classes, const ForEachWeight& for_each);
  void start_with_dense_rows(Row query, SearchScratch& scratch) const;

  SparseRows postings_;
  // A term that many classes have costs less as a dense row, which SIMD can add. It has no postings.
  Array<uint32_t> dense_row_of_;
  float error_ = 0;
  // The dense rows of an exact index, and of a pruned one.
  Array<float> dense_;
  CoarseRows coarse_;
};

}  // namespace dyad
