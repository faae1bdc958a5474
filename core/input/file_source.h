#pragma once

#include "core/input/cells.h"
#include "core/input/row_source.h"
#include "core/input/text_source.h"

namespace dyad {

/// The rows of a text file or a pipe, in any format.
class FileSource final : public RowSource {
 public:
  FileSource(const ReadRequest& request, std::unique_ptr<ByteSource> bytes);

  void fill(RecordBlock& block) override;
  Sheet take_table() override;
  const Layout& layout() const override { return layout_; }
  const std::string& name() const override { return text_.bytes().file().name(); }
  uint64_t size() const override { return size_; }

 private:
  void read_lines();
  void read_more();
  void check(CellSplitter::Outcome outcome, RecordBlock& block) const;

  ReadRequest request_;
  TextSource text_;
  uint64_t size_;
  Layout layout_;
  std::string head_;
  bool has_whole_head_ = false;
  std::string kept_;
  std::string pending_;
  size_t taken_ = 0;
  uint64_t next_line_ = 1;
  uint64_t legacy_lines_ = 0;
  bool at_end_ = false;
};

}  // namespace dyad
