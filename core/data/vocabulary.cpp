#include "core/data/vocabulary.h"

#include <algorithm>
#include <bit>

namespace dyad {

Vocabulary::Vocabulary(std::vector<uint64_t> keys, StringTable names)
    : keys_(std::move(keys)), names_(std::move(names)) {
  std::vector<uint32_t> slots(std::bit_ceil(2 * keys_.size() + 1), no_id);
  const size_t mask = slots.size() - 1;
  for (uint32_t column = 0; column < size(); ++column) {
    size_t place = mix_bits(keys_[column]) & mask;
    while (slots[place] != no_id) place = (place + 1) & mask;
    slots[place] = column;
  }
  slots_ = std::move(slots);
}

uint32_t Vocabulary::first_of(TermKind kind) const {
  if (!is_text()) return size();
  return static_cast<uint32_t>(std::ranges::lower_bound(keys_, term_key(kind, 0)) - keys_.begin());
}

std::string Vocabulary::name(uint32_t column) const {
  return is_text() ? std::string(names_[column]) : std::to_string(keys_[column]);
}

void Vocabulary::save(ModelWriter& writer) const {
  writer.put_array("vocabulary.keys", keys_);
  writer.put_array("vocabulary.slots", slots_);
  names_.save(writer, "vocabulary.names");
}

Vocabulary Vocabulary::load(const ModelReader& reader) {
  Vocabulary vocabulary;
  const auto& keys = vocabulary.keys_ = reader.array<uint64_t>("vocabulary.keys");
  const auto& slots = vocabulary.slots_ = reader.array<uint32_t>("vocabulary.slots");
  const auto& names = vocabulary.names_ = StringTable::load(reader, "vocabulary.names");
  const size_t free_slots = std::count(slots.begin(), slots.end(), no_id);
  const size_t used_slots =
      std::count_if(slots.begin(), slots.end(), [&](uint32_t slot) { return slot < keys.size(); });
  reader.require(
      keys.size() < no_id && std::adjacent_find(keys.begin(), keys.end(), std::greater_equal()) == keys.end(),
      "vocabulary.keys");
  reader.require(std::has_single_bit(slots.size()) && free_slots > 0 && free_slots + used_slots == slots.size(),
                 "vocabulary.slots");
  reader.require(names.size() == 0 || names.size() == keys.size(), "vocabulary.names");
  return vocabulary;
}

}  // namespace dyad
