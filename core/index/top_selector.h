#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace dyad {

/// A class and its score.
struct Scored {
  uint32_t label;
  float score;

  bool operator==(const Scored&) const = default;
};

/// The one order of every ranking: higher scores first, and of equal scores the class that sorts first.
void sort_by_score(std::span<Scored> items);

/// Finds the best few of many scores. One for each thread.
class TopSelector {
 public:
  /// The best `count` scores, or all if there are fewer, in order. Valid until the next call.
  std::span<Scored> select(std::span<const float> scores, size_t count);

 private:
  size_t shortlist(std::span<const float> scores, size_t count);

  std::vector<float> maxima_;
  std::vector<uint32_t> places_;
  std::vector<uint64_t> keys_;
  std::vector<Scored> best_;
};

}  // namespace dyad
