#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace dyad {

/// Sorts items by their member `key`, in linear time if the keys are hashes. It keeps its scratch space.
template <class Item>
class HashSorter {
 public:
  void sort(std::span<Item> items) {
    const auto by_key = [](const Item& a, const Item& b) { return a.key < b.key; };
    if (std::is_sorted(items.begin(), items.end(), by_key)) return;
    const int shift = 64 - std::min(static_cast<int>(std::bit_width(items.size())) + 1, most_bucket_bits);
    starts_.assign((size_t{1} << (64 - shift)) + 1, 0);
    uint32_t fullest = 0;
    for (const Item& item : items) fullest = std::max(fullest, ++starts_[(item.key >> shift) + 1]);
    if (fullest > most_in_a_bucket) return std::sort(items.begin(), items.end(), by_key);
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    spare_.assign(items.begin(), items.end());
    for (const Item& item : spare_) items[starts_[item.key >> shift]++] = item;
    for (size_t next = 1; next < items.size(); ++next) {
      for (size_t at = next; at > 0 && items[at].key < items[at - 1].key; --at) std::swap(items[at], items[at - 1]);
    }
  }

 private:
  static constexpr int most_bucket_bits = 22;
  /// Within a bucket the sort is quadratic.
  static constexpr uint32_t most_in_a_bucket = 64;

  std::vector<uint32_t> starts_;
  std::vector<Item> spare_;
};

}  // namespace dyad
