#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace dyad {

/// A bijection that spreads every input bit over the output (the SplitMix64 finaliser).
constexpr uint64_t mix_bits(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31);
}

/// Seeded draws that are the same with every standard library, which <random>'s distributions are not.
/// Parallel work gives each item a stream of its own, so that no draw depends on the threads.
class Random {
 public:
  explicit Random(uint64_t seed, uint64_t stream = 0) : state_(mix_bits(mix_bits(seed + step) + stream)) {}

  uint64_t next() { return mix_bits(state_ += step); }

  /// Uniform in [0, bound); the bias is below bound / 2^64.
  uint64_t below(uint64_t bound) {
    __extension__ using Wide = unsigned __int128;
    return static_cast<uint64_t>((Wide{next()} * bound) >> 64);
  }

  /// Uniform in [0, 1).
  double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <class Items>
  void shuffle(Items& items) {
    for (size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  static constexpr uint64_t step = 0x9e3779b97f4a7c15ULL;
  uint64_t state_;
};

}  // namespace dyad
