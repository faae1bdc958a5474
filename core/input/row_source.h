#pragma once

#include <string>

#include "core/input/layout.h"
#include "core/input/record_block.h"
#include "core/workbook/sheet.h"

namespace dyad {

/// Yields rows of cells, a block at a time. It does not know what they mean.
class RowSource {
 public:
  virtual ~RowSource() = default;

  /// Adds some rows to an empty block; none at the end. Where a format has no columns, the one cell is the whole line.
  virtual void fill(RecordBlock& block) = 0;
  /// The whole of a table, once it has been read for a request that `keeps_table`.
  virtual Sheet take_table() { return {}; }

  virtual const Layout& layout() const = 0;
  virtual const std::string& name() const = 0;
  /// In the unit of RecordBlock::position; 0 for a pipe.
  virtual uint64_t size() const = 0;
};

}  // namespace dyad
