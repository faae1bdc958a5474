#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/data/dataset.h"
#include "core/data/string_table.h"

namespace dyad {

enum class TermKind : uint64_t { word, pair, gram };

/// The key of a term of text. Its kind comes first, so that the kinds sort apart.
constexpr uint64_t term_key(TermKind kind, uint64_t hash) { return static_cast<uint64_t>(kind) << 62 | hash >> 2; }

/// Maps a term's key to its column. The key is the feature number of a vector file, or a hash of a word.
/// Columns follow the order of the keys, so they depend neither on the order of the rows nor on the threads.
class Vocabulary {
 public:
  Vocabulary() : Vocabulary({}, {}) {}
  /// The keys ascend. `names` is empty where the keys are feature numbers.
  Vocabulary(std::vector<uint64_t> keys, StringTable names);

  /// The key's column, or no_id.
  uint32_t find(uint64_t key) const {
    const size_t mask = slots_.size() - 1;
    size_t place = first_slot(key);
    while (slots_[place] != no_id && keys_[slots_[place]] != key) place = (place + 1) & mask;
    return slots_[place];
  }

  /// A search misses the cache twice. These ask for its slot, and some time later for the key that is in that slot.
  void prefetch_slot(uint64_t key) const { __builtin_prefetch(&slots_[first_slot(key)]); }
  void prefetch_key(uint64_t key) const {
    const uint32_t column = slots_[first_slot(key)];
    __builtin_prefetch(keys_.data() + (column == no_id ? 0 : column));
  }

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
  size_t first_slot(uint64_t key) const { return mix_bits(key) & (slots_.size() - 1); }
  uint32_t first_of(TermKind kind) const;

  Array<uint64_t> keys_;
  Array<uint32_t> slots_;  // a hash table of columns, stored so that loading builds nothing
  StringTable names_;
};

}  // namespace dyad
