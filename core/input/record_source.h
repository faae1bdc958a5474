#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/input/folder_source.h"
#include "core/input/layout.h"
#include "core/input/record_block.h"
#include "core/input/text_source.h"

namespace dyad {

/// Cuts a file of any format, or a folder, into blocks of whole rows.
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
  const std::string& name() const { return text_ ? text_->bytes().name() : request_.path; }
  /// In the unit of RecordBlock::position.
  uint64_t file_size() const { return text_ ? text_->bytes().file_size() : folder_->file_count(); }

 private:
  size_t buffer_whole_rows();
  size_t whole_rows_length() const;

  ReadRequest request_;
  // One or the other.
  std::optional<TextSource> text_;
  std::optional<FolderSource> folder_;
  Layout layout_;
  std::string pending_;
  uint64_t next_line_ = 1;
  bool at_end_ = false;
};

}  // namespace dyad
