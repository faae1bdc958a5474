#pragma once

#include <cstdint>

namespace dyad {

/// A term of a row, before any vocabulary has given it a column.
struct TermEntry {
  uint64_t key;
  float value;
  /// Where the term's NUL-ended spelling begins in a buffer of names, if those are kept. A pair has two in a row.
  uint32_t name = 0;
};

}  // namespace dyad
