#pragma once

#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// The training rows themselves, ready to be searched. In training, a row has its number in the training data.
struct RowStore final : Learned {
  /// Each row's v(x); of a long row, only the heaviest terms.
  SparseRows rows;
  /// The same, term by term.
  SparseRows postings;
  Array<uint32_t> labels;
  /// The beginning of each row's text, for people to read. Empty strings for rows without text.
  StringTable texts;
  /// The words have the columns below the first, and the n-grams those from the second on.
  struct Kinds {
    uint32_t word_count;
    uint32_t first_gram;
  } kinds = {};

  static RowStore learn(const TrainingJob& job, const Weighting& weighting);
  static RowStore load(const StoredModel& stored);
  void save(ModelWriter& writer) const override;
  /// An old row gives way to a new one that has the same terms, which is its correction.
  std::shared_ptr<const Learned> updated(const UpdateJob& job, const ClassIndex& index) const override;
};

}  // namespace dyad
