#include "core/data/string_table.h"

#include <algorithm>

#include "core/data/dataset.h"

namespace dyad {

uint32_t StringTable::find(std::string_view text) const {
  const uint64_t* end = std::partition_point(
      ends_.begin(), ends_.end(), [&](const uint64_t& item) { return (*this)[&item - ends_.data()] < text; });
  const auto index = static_cast<uint32_t>(end - ends_.data());
  return index < size() && (*this)[index] == text ? index : no_id;
}

std::vector<std::string> StringTable::to_vector() const {
  std::vector<std::string> strings;
  strings.reserve(size());
  for (size_t index = 0; index < size(); ++index) strings.emplace_back((*this)[index]);
  return strings;
}

void StringTable::save(ModelWriter& writer, const std::string& name) const {
  writer.put_array(name + ".ends", ends_);
  writer.put_array(name + ".text", characters_);
}

StringTable StringTable::load(const ModelReader& reader, const std::string& name) {
  StringTable table;
  table.ends_ = reader.array<uint64_t>(name + ".ends");
  table.characters_ = reader.array<char>(name + ".text", table.ends_.empty() ? 0 : table.ends_.span().back());
  reader.require(std::is_sorted(table.ends_.begin(), table.ends_.end()) && table.size() < no_id, name);
  return table;
}

}  // namespace dyad
