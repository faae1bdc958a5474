#include "core/data/label_sets.h"

#include "core/data/dataset.h"

namespace dyad {

size_t LabelSets::row_of(size_t place) const {
  if (offsets.empty()) return place;
  return std::upper_bound(offsets.begin(), offsets.end(), place) - offsets.begin() - 1;
}

bool LabelSets::is_well_formed() const {
  return offsets.empty() || (offsets[0] == 0 && offsets[size()] == ids.size() &&
                             std::ranges::adjacent_find(offsets, std::greater_equal()) == offsets.end());
}

void LabelSets::save(ModelWriter& writer, const std::string& name) const {
  if (offsets.empty()) return;
  writer.put_array(name + ".ids", ids);
  writer.put_array(name + ".offsets", offsets);
}

LabelSets LabelSets::load(const ModelReader& reader, const std::string& name, size_t rows, uint32_t class_count) {
  if (!reader.has(name + ".offsets")) return {};
  LabelSets sets{reader.array<uint32_t>(name + ".ids"), reader.array<uint64_t>(name + ".offsets", rows + 1)};
  const auto is_class = [&](uint32_t label) { return label < class_count; };
  reader.require(sets.is_well_formed() && std::ranges::all_of(sets.ids, is_class), name);
  return sets;
}

std::vector<uint32_t> renumbered_set(std::span<const uint32_t> set, std::span<const uint32_t> numbers) {
  std::vector<uint32_t> changed;
  for (const uint32_t label : set) {
    if (numbers[label] != no_id) changed.push_back(numbers[label]);
  }
  return changed;
}

}  // namespace dyad
