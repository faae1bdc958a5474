#pragma once

#include <filesystem>
#include <string>

#include "core/base/observer.h"
#include "core/storage/descriptor.h"

namespace dyad {

/// The bytes of a download so far, in <target>.part. One process has it at a time; it outlasts them unless it is empty.
class PartialFile {
 public:
  PartialFile(const std::filesystem::path& target, const Observer& observer);
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;
  ~PartialFile();

  const std::filesystem::path& path() const { return path_; }
  size_t size() const { return file_.file_size(); }
  std::string first_bytes(size_t most) const;

  /// What the server said of the file that these bytes came from; it is kept beside them.
  std::string version() const;
  void set_version(const std::string& version) const;

  void append(std::string_view bytes) const { file_.write_all(bytes); }
  void clear() const;
  /// Gives it the target's name.
  void commit() const;

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
  std::filesystem::path version_path_;
  Descriptor file_;
};

}  // namespace dyad
