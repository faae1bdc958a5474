#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/array.h"
#include "core/storage/model_file.h"

namespace dyad {

/// Immutable strings. Copies and selections share their characters.
class StringTable {
 public:
  StringTable() = default;

  template <class Strings>
  static StringTable of(const Strings& strings) {
    size_t bytes = 0;
    for (const std::string_view text : strings) bytes += text.size();
    std::vector<uint64_t> ends;
    std::vector<char> characters;
    ends.reserve(std::size(strings));
    characters.reserve(bytes);
    for (const std::string_view text : strings) {
      characters.insert(characters.end(), text.begin(), text.end());
      ends.push_back(characters.size());
    }
    StringTable table;
    table.ends_ = std::move(ends);
    table.characters_ = std::move(characters);
    return table;
  }

  /// As `of`, without a copy.
  static StringTable keeping(std::vector<std::string> strings);
  StringTable select(std::span<const uint32_t> places) const;

  size_t size() const { return ends_.size() + views_.size(); }

  std::string_view operator[](size_t index) const {
    if (!views_.empty()) return views_[index];
    const size_t begin = index == 0 ? 0 : ends_[index - 1];
    return {characters_.data() + begin, ends_[index] - begin};
  }

  /// The place of `text` in a sorted table, or no_id.
  uint32_t find(std::string_view text) const;
  std::vector<std::string> to_vector() const;

  void save(ModelWriter& writer, const std::string& name) const;
  static StringTable load(const ModelReader& reader, const std::string& name);

 private:
  /// The strings lie either in one flat array, or in what `viewed_` keeps alive.
  Array<uint64_t> ends_;
  Array<char> characters_;
  Array<std::string_view> views_;
  std::shared_ptr<const void> viewed_;
};

}  // namespace dyad
