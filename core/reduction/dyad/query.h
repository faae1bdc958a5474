#pragma once

#include <vector>

#include "core/data/batch.h"
#include "core/reduction/dyad/leaving_out.h"

namespace dyad {

/// A training row, and its class without it: the totals, and what the class has of each term of the query.
struct Removal {
  uint32_t row;
  uint32_t label;
  ClassTotals totals = {};
  std::vector<ClassTerm> terms = {};
};

/// The training rows that a lesson treats as never seen: its own first, for each of its labels, and then its twins
/// in other classes.
struct LeftOut {
  /// Null in prediction.
  const Dataset* data = nullptr;
  std::vector<Removal> rows;

  /// Null if the class loses no row.
  const Removal* from(uint32_t label) const {
    const auto found = std::ranges::find(rows, label, &Removal::label);
    return found == rows.end() ? nullptr : &*found;
  }
};

/// A document, with what the training set says of it. Every count is without the left-out rows.
struct Query {
  /// Its terms are those that a model without the left-out rows would know.
  Document document;
  /// v(x), and the totals of each of those terms.
  Row weighted;
  std::vector<TermTotals> totals;
  double documents = 0;  ///< m
  double length = 0;     ///< L
  double classes = 0;    ///< K
  LeftOut left_out;

  size_t size() const { return weighted.size(); }
};

/// One for each thread; a result is valid until the next call.
class QueryMaker {
 public:
  explicit QueryMaker(const ClassIndex& index) : index_(index) {}

  /// `data` is for a lesson, which may take rows out of its candidates.
  const Query& of(const Document& document, const Dataset* data = nullptr);
  /// Without the training row `row` and its twins. `document` is that row, or a variant of it.
  const Query& leaving_out(const Document& document, const LeavingOut& rows, uint32_t row);

 private:
  void begin(const Document& document, Row left_out, size_t twins);
  void take_out(Removal& removal);

  const ClassIndex& index_;
  Query query_;
  Remainder remainder_;
  std::vector<uint32_t> terms_;
  std::vector<float> counts_;
  std::vector<float> weights_;
  /// For each term of the query, its place in the left-out row, or no_id.
  std::vector<uint32_t> in_left_out_;
  std::vector<float> left_out_weights_;
};

}  // namespace dyad
