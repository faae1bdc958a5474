#pragma once

#include <vector>

#include "core/data/dataset.h"
#include "core/data/string_table.h"
#include "dyad/class_info.h"

namespace dyad {

/// What is known of classes apart from their rows, sorted by code. It may list a class that has no row, such as a
/// chapter, and need not list one that has; so its places are not a model's class numbers.
class ClassTable {
 public:
  ClassTable() = default;
  /// Throws for an empty or repeated code, an unknown parent or a cycle.
  explicit ClassTable(std::vector<ClassInfo> classes);

  size_t size() const { return codes_.size(); }
  /// The place of a code, or no_id.
  uint32_t find(std::string_view code) const { return codes_.find(code); }
  /// The place of the class above, or no_id.
  uint32_t parent(uint32_t place) const { return parents_[place]; }
  /// Empty if the table lacks the code.
  std::string_view name_of(std::string_view code) const;
  std::vector<ClassInfo> to_vector() const;

  /// An empty table has no sections.
  void save(ModelWriter& writer) const;
  static ClassTable load(const ModelReader& reader);

 private:
  /// A class that is its own ancestor, or no_id.
  uint32_t find_cycle() const;

  StringTable codes_;
  StringTable names_;
  StringTable descriptions_;
  Array<uint32_t> parents_;
};

}  // namespace dyad
