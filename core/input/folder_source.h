#pragma once

#include <array>
#include <filesystem>
#include <vector>

#include "core/input/row_source.h"

namespace dyad {

/// A folder with a subfolder for each class and a file for each row, whose cells are its label, text and path.
/// The label is the path of the file's folder. Files come in the order of their names; hidden ones are passed over.
class FolderSource final : public RowSource {
 public:
  explicit FolderSource(const ReadRequest& request);

  void fill(RecordBlock& block) override;
  const Layout& layout() const override { return layout_; }
  const std::string& name() const override { return request_.path; }
  uint64_t size() const override { return files_.size(); }

  /// Reads one file. Its cells are not yet trimmed.
  std::array<std::string, 3> cells_of(size_t row, ReadCounts& counts) const;

 private:
  ReadRequest request_;
  Layout layout_{.format = Format::folder,
                 .columns = {"label", "text", "file"},
                 .label_column = 0,
                 .id_column = 2,
                 .text_columns = {1}};
  /// Relative to the folder.
  std::vector<std::filesystem::path> files_;
  size_t next_ = 0;
};

}  // namespace dyad
