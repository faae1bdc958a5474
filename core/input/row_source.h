#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "core/input/layout.h"
#include "core/input/record_block.h"

namespace dyad {

/// A row's cells, trimmed and without their quoting. Where a format has no columns, the one cell is the whole line.
using RowCells = std::span<const std::string_view>;

/// Yields rows of cells, a block at a time. It does not know what they mean.
class RowSource {
 public:
  /// The cells stay valid as long as their block.
  using Visit = std::function<void(uint64_t line, RowCells cells)>;

  virtual ~RowSource() = default;

  /// The serial half of reading: takes some whole rows. False at the end.
  virtual bool next_block(RecordBlock& block) = 0;
  /// The parallel half. It may append as much to block.cells as block.text holds.
  virtual void for_each_row(RecordBlock& block, const Visit& visit) const = 0;

  virtual const Layout& layout() const = 0;
  virtual const std::string& name() const = 0;
  /// In the unit of RecordBlock::position; 0 for a pipe.
  virtual uint64_t size() const = 0;
};

}  // namespace dyad
