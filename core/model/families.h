#pragma once

#include "core/data/batch.h"
#include "core/data/vocabulary.h"

namespace dyad {

/// Labelled rows, grouped with their copies: the rows that have the same terms, whatever their labels, and the
/// classmates that filler_copies() and near_copies() find. The numbers do not depend on the order of the rows.
struct Families {
  std::vector<uint32_t> of_row;
  /// The lowest class in each family.
  std::vector<uint32_t> labels;
};

Families families_of(const Batch& batch, const Vocabulary& vocabulary);

}  // namespace dyad
