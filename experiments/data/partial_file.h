#pragma once

#include <ctime>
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
  std::time_t written_at() const;
  std::string first_bytes(size_t most) const;

  void append(std::string_view bytes) const { file_.write_all(bytes); }
  void clear() const;
  /// Gives it the target's name.
  void commit() const;

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
  Descriptor file_;
};

}  // namespace dyad
