#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "core/base/prefetch.h"
#include "core/base/random.h"
#include "core/data/dataset.h"

namespace dyad {

/// Numbers 64-bit keys in the order of their first appearance.
class KeyNumbering {
 public:
  /// A new key gets the number that size() had before the call.
  uint32_t number(uint64_t key) {
    Slot& slot = slots_[place_of(key)];
    if (slot.number != no_id) return slot.number;
    const auto next = static_cast<uint32_t>(keys_.size());
    slot = {key, next};
    keys_.push_back(key);
    if (keys_.size() * 2 > slots_.size()) grow();
    return next;
  }

  /// The key's number, or no_id. Threads may call it at once.
  uint32_t find(uint64_t key) const { return slots_[place_of(key)].number; }
  void prefetch(uint64_t key) const { prefetch_line(&slots_[first_place(key)]); }

  size_t size() const { return keys_.size(); }
  const std::vector<uint64_t>& keys() const { return keys_; }

 private:
  struct Slot {
    uint64_t key = 0;
    uint32_t number = no_id;
  };

  static constexpr int first_bits = 10;

  /// By the top bits, so that growing keeps the slots in order.
  size_t first_place(uint64_t key) const { return mix_bits(key) >> shift_; }

  size_t place_of(uint64_t key) const {
    const size_t mask = slots_.size() - 1;
    size_t place = first_place(key);
    while (slots_[place].number != no_id && slots_[place].key != key) place = (place + 1) & mask;
    return place;
  }

  void grow();

  std::vector<Slot> slots_ = std::vector<Slot>(size_t{1} << first_bits);
  int shift_ = std::numeric_limits<uint64_t>::digits - first_bits;
  std::vector<uint64_t> keys_;
};

}  // namespace dyad
