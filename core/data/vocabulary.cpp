#include "core/data/vocabulary.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace dyad {

Vocabulary::Vocabulary(std::vector<uint64_t> keys, StringTable names)
    : keys_(std::move(keys)), names_(std::move(names)) {
  cut_into_buckets();
}

void Vocabulary::cut_into_buckets() {
  size_t buckets = 0;
  const uint64_t* first = keys_.begin();
  for (uint64_t top = 0; top < ranges_.size(); ++top) {
    const uint64_t* end = std::upper_bound(first, keys_.end(), top << hash_bits | hash_mask);
    const uint64_t greatest = end == first ? 0 : end[-1] & hash_mask;
    const auto shift = static_cast<int>(std::bit_width(greatest / (end - first + 1)));
    ranges_[top] = {buckets, greatest >> shift, shift};
    buckets += ranges_[top].last_bucket + 1;
    first = end;
  }
  std::vector<uint32_t> starts = large_vector<uint32_t>(buckets + 1);
  for (const uint64_t key : keys_) ++starts[bucket_of(key) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  starts_ = std::move(starts);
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
  names_.save(writer, "vocabulary.names");
}

Vocabulary Vocabulary::load(const ModelReader& reader) {
  Vocabulary vocabulary;
  const auto& keys = vocabulary.keys_ = reader.array<uint64_t>("vocabulary.keys");
  const auto& names = vocabulary.names_ = ColdStrings::load(reader, "vocabulary.names");
  reader.require(
      keys.size() < no_id && std::adjacent_find(keys.begin(), keys.end(), std::greater_equal()) == keys.end(),
      "vocabulary.keys");
  reader.require(names.size() == 0 || names.size() == keys.size(), "vocabulary.names");
  vocabulary.cut_into_buckets();
  return vocabulary;
}

}  // namespace dyad
