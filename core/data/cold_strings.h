#pragma once

#include <memory>

#include "core/data/string_table.h"

namespace dyad {

/// Strings that prediction never reads. A file has them compressed, and they are unpacked when one is first asked for.
/// None holds a line end. Immutable, and copies share them.
class ColdStrings {
 public:
  ColdStrings(StringTable strings = {});

  size_t size() const { return size_; }
  std::string_view operator[](size_t index) const;

  void save(ModelWriter& writer, const std::string& name) const;
  /// Also reads what a StringTable saved.
  static ColdStrings load(const ModelReader& reader, const std::string& name);

 private:
  struct Content;

  size_t size_;
  std::shared_ptr<Content> content_;
};

}  // namespace dyad
