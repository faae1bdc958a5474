#pragma once

#include <memory>

#include "core/index/class_index.h"

namespace dyad {

/// What some classes have of a query's terms, laid out for SIMD: for each term, a row of counts, one of documents and
/// one of weights, with a column for each class.
struct FetchedTerms {
  static constexpr size_t rows_a_term = 3;

  float* cells;
  size_t width;
  /// For each class, the product of the query with its SVM's weights.
  float* svm_products;

  ClassTerm get(size_t in_query, size_t column) const {
    const float* first = cells + rows_a_term * width * in_query + column;
    return {first[0], first[width], first[2 * width]};
  }
  void set(size_t in_query, size_t column, const ClassTerm& term) const {
    float* first = cells + rows_a_term * width * in_query + column;
    first[0] = term.count;
    first[width] = term.documents;
    first[2 * width] = term.weight;
  }
};

/// Looks up what classes share with a query. One for each thread.
class TermFetcher {
 public:
  virtual ~TermFetcher() = default;
  /// The labels are distinct, and the table begins as zeros.
  virtual void fetch(Row query, std::span<const uint32_t> labels, FetchedTerms table) = 0;
};

/// `svm_weights` is empty, or has one weight for each entry of the statistics. Both must outlive the fetcher.
std::unique_ptr<TermFetcher> exact_fetcher(const ClassStatistics& statistics, const Array<float>& svm_weights);
std::unique_ptr<TermFetcher> packed_fetcher(const PackedClasses& packed);

}  // namespace dyad
