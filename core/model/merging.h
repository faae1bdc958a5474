#pragma once

#include "core/base/observer.h"
#include "core/model/seen_texts.h"

namespace dyad {

/// Labelled rows, parted into what was said of each text and the rows that a method should learn from.
struct MergedRows {
  SeenTexts seen;
  /// One row for each distinct set of terms and label, without weights. They are ordered by class and then by hash, so
  /// neither the order of the given rows nor their repeats change them. Left out are a label that its text was given
  /// less often than another, unless the class would have no row, the rows that filler_copies() finds, and those of
  /// near_copies() if they abound.
  Batch distinct;
};

/// `earlier` is what a model that is being updated has seen, in the batch's class numbers. A row that it has learned
/// from already is not given again.
MergedRows merge_rows(const Batch& batch, const Vocabulary& vocabulary, uint32_t class_count, const SeenTexts& earlier,
                      const Observer& observer);

/// The same where a row's labels are a set. The distinct rows are those of joined_sets(), without the same copies.
MergedRows merge_sets(const Batch& batch, const Vocabulary& vocabulary, uint32_t class_count, const SeenTexts& earlier,
                      const Observer& observer);

}  // namespace dyad
