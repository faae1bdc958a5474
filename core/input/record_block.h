#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace dyad {

/// One row of a file, not yet turned into terms. The views point into its block.
struct InputRecord {
  uint64_t line = 0;
  std::string_view label;
  /// Text, or LIBSVM features.
  std::string_view body;
  std::string_view id;
  /// It is the row before again, for another of its labels.
  bool is_copy = false;
};

/// Things met in reading that the user should hear of.
struct ReadCounts {
  uint64_t rows = 0;
  uint64_t unlabelled = 0;
  uint64_t multi_labelled = 0;
  uint64_t legacy_lines = 0;
  uint64_t repeated_features = 0;

  ReadCounts& operator+=(const ReadCounts& other) {
    rows += other.rows;
    unlabelled += other.unlabelled;
    multi_labelled += other.multi_labelled;
    legacy_lines += other.legacy_lines;
    repeated_features += other.repeated_features;
    return *this;
  }
};

/// Whole rows of a file. Its buffers are reused from one block to the next.
struct RecordBlock {
  /// Enough to be worth a task, and few enough to stay in the cache.
  static constexpr size_t usual_bytes = size_t{1} << 17;

  std::string text;
  /// For a source whose cells need no splitting: where each ends in `text`.
  std::vector<size_t> cell_ends;
  uint64_t first_line = 0;
  /// How far into the file on disk this block reaches.
  uint64_t position = 0;
  /// What had to be unquoted. The records point into it, so it is reserved once for each block.
  std::string cells;
  std::vector<InputRecord> records;
  ReadCounts counts;
};

}  // namespace dyad
