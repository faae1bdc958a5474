#pragma once

#include <cstdint>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {

/// A workbook is held in memory, so these keep it within that of a laptop.
struct WorkbookLimits {
  /// Of its XML, and again of the text in a sheet's cells, many of which may share one stored string.
  uint64_t unpacked_bytes = uint64_t{1} << 30;
  /// With the empty ones before the last of each row.
  uint64_t cells = 20'000'000;
};

/// Counts what is read against the limits.
class Allowance {
 public:
  explicit Allowance(const WorkbookLimits& limits) : limits_(limits) {}

  void take_bytes(uint64_t count) {
    bytes_ += count;
    if (bytes_ > limits_.unpacked_bytes)
      fail("the workbook unpacks to over {}; save the sheet as CSV", format_bytes(limits_.unpacked_bytes));
  }

  void take_cells(uint64_t count) {
    cells_ += count;
    if (cells_ > limits_.cells)
      fail("the workbook has over {}; save the sheet as CSV", count_of(limits_.cells, "cell"));
  }

 private:
  WorkbookLimits limits_;
  uint64_t bytes_ = 0;
  uint64_t cells_ = 0;
};

}  // namespace dyad
