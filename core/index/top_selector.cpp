#include "core/index/top_selector.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/index/kernels.h"
#include "core/index/ordering.h"

namespace dyad {
namespace {

/// An integer that ascends in ranking order. Unlike floats, these are totally ordered even if a score is NaN.
uint64_t rank_key(uint32_t label, float score) {
  const auto bits = std::bit_cast<uint32_t>(score + 0.0F);  // the addition turns -0 into 0
  const uint32_t descending = (bits >> 31) != 0 ? bits : bits ^ 0x7fffffffU;
  return uint64_t{descending} << 32 | label;
}

}  // namespace

void sort_by_score(std::span<Scored> items) {
  std::sort(items.begin(), items.end(),
            [](const Scored& a, const Scored& b) { return rank_key(a.label, a.score) < rank_key(b.label, b.score); });
}

// Of the maxima of many groups, the count-th greatest is a bar that at least `count` scores reach, and few more.
size_t TopSelector::shortlist(std::span<const float> scores, size_t count) {
  const size_t groups = kernels::padded(3 * count);
  if (count > 0 && 2 * groups <= scores.size()) {
    maxima_.resize(groups);
    kernels::group_maxima(scores, maxima_);
    for (float& maximum : maxima_) maximum = std::isnan(maximum) ? -INFINITY : maximum;
    const size_t found = kernels::collect_at_least(scores, nth_greatest(maxima_, count), count, places_.data());
    if (found >= count) return found;
  }
  std::iota(places_.begin(), places_.end(), 0);
  return scores.size();
}

std::span<Scored> TopSelector::select(std::span<const float> scores, size_t count) {
  count = std::min(count, scores.size());
  places_.resize(scores.size());
  keys_.resize(shortlist(scores, count));
  for (size_t index = 0; index < keys_.size(); ++index) keys_[index] = rank_key(places_[index], scores[places_[index]]);
  sort_least(keys_, count);
  best_.resize(count);
  for (size_t rank = 0; rank < count; ++rank) {
    const auto label = static_cast<uint32_t>(keys_[rank]);
    best_[rank] = {label, scores[label]};
  }
  return best_;
}

}  // namespace dyad
