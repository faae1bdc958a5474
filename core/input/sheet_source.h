#pragma once

#include "core/input/byte_source.h"
#include "core/input/row_source.h"

namespace dyad {

/// The rows of one sheet of a workbook. A row's line is its number in the sheet.
class SheetSource final : public RowSource {
 public:
  SheetSource(const ReadRequest& request, ByteSource& bytes);

  void fill(RecordBlock& block) override;
  Sheet take_table() override { return std::move(sheet_); }
  const Layout& layout() const override { return layout_; }
  const std::string& name() const override { return name_; }
  uint64_t size() const override { return sheet_.rows.size(); }

 private:
  std::string name_;
  size_t block_rows_;
  Sheet sheet_;
  Layout layout_;
  size_t next_ = 0;
};

}  // namespace dyad
