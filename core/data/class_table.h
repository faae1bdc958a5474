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
  /// Far above real use. It bounds the work of climbing from an answer.
  static constexpr uint32_t most_levels = 100;

  ClassTable() = default;
  /// Throws for an empty or repeated code, an unknown parent, a cycle or too many levels. `origins`, if given, says
  /// where each class came from, and begins the message.
  explicit ClassTable(const std::vector<ClassInfo>& classes, bool any_level = false,
                      std::span<const std::string> origins = {});

  size_t size() const { return codes_.size(); }
  bool any_level() const { return any_level_; }
  const StringTable& codes() const { return codes_; }
  /// The place of a code, or no_id.
  uint32_t find(std::string_view code) const { return codes_.find(code); }
  /// The place of the class above, or no_id.
  uint32_t parent(uint32_t place) const { return parents_[place]; }
  /// 1 at the top.
  uint32_t level(uint32_t place) const { return levels_[place]; }
  bool is_leaf(uint32_t place) const { return children_[place] == 0; }
  /// The class itself or its ancestor on that level; no_id if it lies above it.
  uint32_t ancestor_on(uint32_t level, uint32_t place) const;

  std::string_view name(uint32_t place) const { return names_[place]; }
  std::string_view description(uint32_t place) const { return descriptions_[place]; }
  /// The name and then the synonyms, none empty.
  std::vector<std::string_view> names(uint32_t place) const;
  /// Empty if the table lacks the code.
  std::string_view name_of(std::string_view code) const;
  std::vector<ClassInfo> to_vector() const;

  /// An empty table has no sections.
  void save(ModelWriter& writer) const;
  static ClassTable load(const ModelReader& reader);

 private:
  /// A class that is its own ancestor, or no_id.
  uint32_t find_cycle() const;
  /// Returns a class that lies too deep, or no_id.
  uint32_t measure_levels();

  StringTable codes_;
  StringTable names_;
  StringTable descriptions_;
  /// Each class's, with newlines between them.
  StringTable synonyms_;
  Array<uint32_t> parents_;
  bool any_level_ = false;
  Array<uint32_t> levels_;
  Array<uint32_t> children_;
};

}  // namespace dyad
