#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace dyad {

/// A folder with a subfolder for each class and a file for each row, as lines of CSV: label, text, file.
/// The label is the path of the file's folder. Files come in the order of their names; hidden ones are passed over.
class FolderSource {
 public:
  explicit FolderSource(const std::filesystem::path& folder);

  /// Appends the next file's line. False at the end.
  bool append_to(std::string& buffer);

  size_t file_count() const { return files_.size(); }
  size_t files_read() const { return next_; }

 private:
  std::filesystem::path folder_;
  /// Relative to the folder.
  std::vector<std::filesystem::path> files_;
  size_t next_ = 0;
};

}  // namespace dyad
