#pragma once

#include "core/input/corpus.h"

namespace dyad {

/// Some labelled rows, numbered as if they had been read alone.
class Subset {
 public:
  Subset(const LabelledBatch& all, std::span<const uint32_t> rows);

  const LabelledBatch& rows() const { return rows_; }
  /// Other rows of the whole in the subset's columns, without the terms that it lacks and without labels.
  Batch in_own_terms(Batch others) const;

 private:
  /// The new number of each column of the whole, or no_id.
  std::vector<uint32_t> columns_;
  LabelledBatch rows_;
};

}  // namespace dyad
