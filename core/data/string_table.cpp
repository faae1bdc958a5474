#include "core/data/string_table.h"

#include <algorithm>
#include <numeric>

#include "core/data/dataset.h"

namespace dyad {

StringTable StringTable::keeping(std::vector<std::string> strings) {
  const auto kept = std::make_shared<const std::vector<std::string>>(std::move(strings));
  StringTable table;
  table.views_ = std::vector<std::string_view>(kept->begin(), kept->end());
  table.viewed_ = kept;
  return table;
}

StringTable StringTable::select(std::span<const uint32_t> places) const {
  std::vector<std::string_view> views(places.size());
  std::ranges::transform(places, views.begin(), [&](uint32_t place) { return (*this)[place]; });
  StringTable table;
  table.views_ = std::move(views);
  table.viewed_ = viewed_ ? viewed_ : std::make_shared<const Array<char>>(characters_);
  return table;
}

uint32_t StringTable::find(std::string_view text) const {
  size_t first = 0;
  for (size_t end = size(); first < end;) {
    const size_t middle = std::midpoint(first, end);
    if ((*this)[middle] < text) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  return first < size() && (*this)[first] == text ? static_cast<uint32_t>(first) : no_id;
}

std::vector<std::string> StringTable::to_vector() const {
  std::vector<std::string> strings;
  strings.reserve(size());
  for (size_t index = 0; index < size(); ++index) strings.emplace_back((*this)[index]);
  return strings;
}

void StringTable::save(ModelWriter& writer, const std::string& name) const {
  if (!views_.empty()) return of(views_).save(writer, name);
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
