#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/prefetch.h"
#include "core/base/random.h"
#include "core/data/cold_strings.h"
#include "core/data/dataset.h"

namespace dyad {

enum class TermKind : uint64_t { word, pair, gram };

inline constexpr int hash_bits = 62;
inline constexpr uint64_t hash_mask = (uint64_t{1} << hash_bits) - 1;

/// The key of a term of text. Its kind comes first, so that the kinds sort apart.
constexpr uint64_t term_key(TermKind kind, uint64_t hash) {
  return static_cast<uint64_t>(kind) << hash_bits | hash >> (64 - hash_bits);
}

/// Maps a term's key to its column. The key is the feature number of a vector file, or a hash of a word.
/// Columns follow the order of the keys, so they depend neither on the order of the rows nor on the threads.
class Vocabulary {
 public:
  Vocabulary() : Vocabulary({}, {}) {}
  /// The keys ascend. `names` is empty where the keys are feature numbers.
  Vocabulary(std::vector<uint64_t> keys, StringTable names);

  /// The key's column, or no_id.
  uint32_t find(uint64_t key) const {
    if (keys_.empty()) return no_id;
    const uint32_t* starts = &starts_[bucket_of(key)];
    size_t place = starts[0];
    // Most buckets have a key or two, and these steps have no branch to foresee.
    for (size_t size = std::max<size_t>(starts[1] - place, usual_bucket); size > 1; size -= size / 2) {
      const size_t middle = std::min(place + size / 2, keys_.size() - 1);
      place = keys_[middle] <= key ? middle : place;
    }
    place = std::min(place, keys_.size() - 1);
    return static_cast<uint32_t>(place) | -static_cast<uint32_t>(keys_[place] != key);
  }

  /// A search misses the cache twice. These ask for its bucket, and some time later for the keys in that bucket.
  void prefetch_bucket(uint64_t key) const { prefetch_line(&starts_[bucket_of(key)]); }
  void prefetch_keys(uint64_t key) const { prefetch_line(keys_.data() + starts_[bucket_of(key)]); }

  uint32_t size() const { return static_cast<uint32_t>(keys_.size()); }
  const Array<uint64_t>& keys() const { return keys_; }
  bool is_text() const { return names_.size() > 0; }
  /// The words have the first columns, and the n-grams the last. Every feature of a vector file counts as a word.
  uint32_t word_count() const { return first_of(TermKind::pair); }
  uint32_t first_gram() const { return first_of(TermKind::gram); }
  std::string name(uint32_t column) const;

  void save(ModelWriter& writer) const;
  static Vocabulary load(const ModelReader& reader);

 private:
  static constexpr size_t usual_bucket = 4;

  /// The keys that share their two top bits, cut into buckets of equal width. Hashes fill those evenly.
  struct Range {
    size_t first_bucket = 0;
    uint64_t last_bucket = 0;
    int shift = 0;
  };

  size_t bucket_of(uint64_t key) const {
    const Range& range = ranges_[key >> hash_bits];
    return range.first_bucket + std::min((key & hash_mask) >> range.shift, range.last_bucket);
  }
  void cut_into_buckets();
  uint32_t first_of(TermKind kind) const;

  Array<uint64_t> keys_;
  ColdStrings names_;
  std::array<Range, 4> ranges_;
  /// The first column of each bucket, and last the number of columns.
  Array<uint32_t> starts_;
};

}  // namespace dyad
