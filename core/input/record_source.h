#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/input/row_source.h"

namespace dyad {

/// A workbook or a text file, by its content.
std::unique_ptr<RowSource> open_file(const ReadRequest& request);

/// Reads a file of any format, or a folder, as blocks of records: it opens the row source, and picks each row's
/// labels, text and id from its cells.
class RecordSource {
 public:
  explicit RecordSource(ReadRequest request);

  /// The serial half of reading. False at the end.
  bool next_block(RecordBlock& block);
  /// The parallel half: fills block.records.
  void split(RecordBlock& block) const;
  /// Checks the whole file's counts, and returns what to warn of.
  std::vector<std::string> finish(const ReadCounts& counts) const;

  Sheet take_table() { return rows_->take_table(); }

  bool is_live() const { return request_.is_live(file_size()); }
  bool keeps_text() const { return request_.keeps_text && layout().content() == Content::text; }
  const Layout& layout() const { return rows_->layout(); }
  const ReadRequest& request() const { return request_; }
  const std::string& name() const { return rows_->name(); }
  /// In the unit of RecordBlock::position.
  uint64_t file_size() const { return rows_->size(); }

 private:
  ReadRequest request_;
  std::unique_ptr<RowSource> rows_;
};

}  // namespace dyad
