#pragma once

#include "core/data/batch.h"
#include "core/input/read_options.h"
#include "core/input/record_block.h"

namespace dyad {

/// Pairs the rows of a file with those of the matrix that the option `vectors` names. Every row has a vector, with a
/// label or without, and a blank line has none.
class GivenVectors {
 public:
  explicit GivenVectors(const ReadRequest& request);

  const DenseRows& all() const { return all_; }

  /// For each record of the file's next block, the number of its vector; no_id for a blank line.
  std::vector<uint32_t> take(const RecordBlock& block);
  /// Throws unless the file had as many rows as there are vectors.
  void finish() const;

 private:
  const ReadRequest& request_;
  DenseRows all_;
  size_t rows_ = 0;
};

}  // namespace dyad
