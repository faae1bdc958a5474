#pragma once

#include "core/input/row_source.h"
#include "core/input/text_source.h"

namespace dyad {

/// The rows of a text file or a pipe, in any format.
class FileSource final : public RowSource {
 public:
  explicit FileSource(const ReadRequest& request);

  bool next_block(RecordBlock& block) override;
  void for_each_row(RecordBlock& block, const Visit& visit) const override;
  const Layout& layout() const override { return layout_; }
  const std::string& name() const override { return text_.bytes().name(); }
  uint64_t size() const override { return text_.bytes().file_size(); }

 private:
  size_t buffer_whole_rows();
  size_t whole_rows_length() const;
  void for_each_table_row(RecordBlock& block, const Visit& visit) const;

  TextSource text_;
  bool is_live_;
  Layout layout_;
  std::string pending_;
  uint64_t next_line_ = 1;
  bool at_end_ = false;
};

}  // namespace dyad
