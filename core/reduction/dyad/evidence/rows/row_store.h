#pragma once

#include "core/data/cold_strings.h"
#include "core/reduction/dyad/evidence.h"
#include "core/reduction/dyad/evidence/rows/rounded_rows.h"

namespace dyad {

/// The training rows themselves, ready to be searched. In training, a row has its number in the training data.
struct RowStore final : Learned {
  /// Each row's v(x); of a long row, only the heaviest terms.
  RoundedRows rows;
  /// The same, term by term; of a common term, only the heaviest rows.
  RoundedRows postings;
  /// Each row's label, or its first. `sets` has them all, and is empty unless the model takes sets.
  PackedNumbers labels;
  LabelSets sets;
  /// The beginning of each row's text, for people to read. Empty if no row has text.
  ColdStrings texts;
  /// The words have the columns below the first, and the n-grams those from the second on.
  struct Kinds {
    uint32_t word_count;
    uint32_t first_gram;
  } kinds = {};
  /// The rows that a search may reach.
  uint32_t most_reached = 0;
  /// The terms that are kept of a row.
  uint32_t most_terms = 0;

  uint32_t label_of(size_t row) const { return static_cast<uint32_t>(labels[row]); }
  bool has_sets() const { return !sets.offsets.empty(); }
  std::span<const uint32_t> set_of(size_t row) const { return has_sets() ? sets[row] : std::span<const uint32_t>(); }
  std::string_view text_of(size_t row) const { return texts.size() == 0 ? "" : texts[row]; }

  static RowStore learn(const TrainingJob& job, const Weighting& weighting);
  static RowStore load(const StoredModel& stored);
  void save(ModelWriter& writer) const override;
  /// An old row gives way to a new one that has the same terms, which is its correction.
  std::shared_ptr<const Learned> updated(const UpdateJob& job, const ClassIndex& index) const override;
};

}  // namespace dyad
