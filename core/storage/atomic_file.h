#pragma once

#include <string>
#include <string_view>

#include "core/storage/descriptor.h"

namespace dyad {

/// A file that takes its name only when it is complete. Until commit() an older file of that name is untouched.
/// Open it before long work, so that a bad path fails early.
class AtomicFile {
 public:
  explicit AtomicFile(const std::string& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  void commit();

 private:
  enum class Kind { nameless, named, device };

  Kind kind_ = Kind::nameless;
  std::string target_;
  std::string temporary_;
  Descriptor file_;
  std::string buffer_;
};

void write_file(const std::string& path, std::string_view content);

/// Leaves alone a file that has this content already. True if it wrote.
bool write_file_if_changed(const std::string& path, std::string_view content);

}  // namespace dyad
