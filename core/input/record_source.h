#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/input/layout.h"
#include "core/input/text_source.h"

namespace dyad {

/// No row may be longer; a file without line ends would otherwise be read whole into memory.
inline constexpr size_t longest_row_bytes = size_t{64} << 20;

/// One row of a file, not yet turned into terms. The views point into its block.
struct InputRecord {
  uint64_t line = 0;
  std::string_view label;
  /// Text, or LIBSVM features.
  std::string_view body;
  std::string_view id;
};

/// Things met in reading that the user should hear of.
struct ReadCounts {
  uint64_t rows = 0;
  uint64_t unlabelled = 0;
  uint64_t multi_labelled = 0;
  uint64_t legacy_lines = 0;
  uint64_t repeated_features = 0;

  ReadCounts& operator+=(const ReadCounts& other);
};

/// Whole rows of a file. Its buffers are reused from one block to the next.
struct RecordBlock {
  std::string text;
  uint64_t first_line = 0;
  /// How far into the file on disk this block reaches.
  uint64_t position = 0;
  std::string cells;
  std::vector<InputRecord> records;
  ReadCounts counts;
};

/// Cuts a file of any format into blocks, and blocks into records.
class RecordSource {
 public:
  explicit RecordSource(ReadRequest request);

  /// The serial half of reading. False at the end.
  bool next_block(RecordBlock& block);
  /// The parallel half: fills block.records.
  void split(RecordBlock& block) const;
  /// Checks the whole file's counts, and returns what to warn of.
  std::vector<std::string> finish(const ReadCounts& counts) const;

  /// A pipe whose rows must be answered as they come.
  bool is_live() const { return request_.purpose == Purpose::predict && file_size() == 0; }
  const Layout& layout() const { return layout_; }
  const ReadRequest& request() const { return request_; }
  const std::string& name() const { return text_.bytes().name(); }
  uint64_t file_size() const { return text_.bytes().file_size(); }

 private:
  size_t buffer_whole_rows();
  size_t whole_rows_length() const;
  void split_lines(RecordBlock& block) const;
  void split_table(RecordBlock& block) const;
  void add_record(InputRecord record, RecordBlock& block) const;

  ReadRequest request_;
  TextSource text_;
  Layout layout_;
  std::string pending_;
  uint64_t next_line_ = 1;
  bool at_end_ = false;
};

}  // namespace dyad
