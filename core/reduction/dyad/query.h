#pragma once

#include <vector>

#include "core/data/batch.h"
#include "core/reduction/dyad/leaving_out.h"

namespace dyad {

/// A training row that is asked about as if it had never been seen.
struct LeftOut {
  const Dataset* data = nullptr;
  uint32_t row = no_id;
  uint32_t label = no_id;
  /// Its class without it: the totals, and what the class has of each term of the query.
  ClassTotals totals;
  std::vector<ClassTerm> terms;
};

/// A document, with what the training set says of it. Every count is without the left-out row.
struct Query {
  /// Its terms are those that a model without the left-out row would know.
  Document document;
  /// v(x), and the totals of each of those terms.
  Row weighted;
  std::vector<TermTotals> totals;
  double documents = 0;  ///< m
  double length = 0;     ///< L
  double classes = 0;    ///< K
  /// Its `row` is no_id in prediction.
  LeftOut left_out;

  size_t size() const { return weighted.size(); }
};

/// One for each thread; a result is valid until the next call.
class QueryMaker {
 public:
  explicit QueryMaker(const ClassIndex& index) : index_(index) {}

  const Query& of(const Document& document);
  /// `document` is the row `row` of `data`.
  const Query& leaving_out(Document document, const Dataset& data, uint32_t row);

 private:
  const ClassIndex& index_;
  Query query_;
  Remainder remainder_;
  std::vector<uint32_t> terms_;
  std::vector<float> counts_;
  std::vector<float> weights_;
};

}  // namespace dyad
