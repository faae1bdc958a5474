#include "core/index/kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/index/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, block>;

template <class Tag, class Mask>
HWY_INLINE uint64_t bits_of(Tag tag, Mask mask) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return std::bit_cast<uint64_t>(bytes);
}

void sum_rows(std::span<const ScaledRow> rows, std::span<float> scores) {
  const Floats tag;
  std::fill(scores.begin(), scores.end(), 0.0F);
  const auto add = [&](const auto... row) HWY_ATTR {
    float* HWY_RESTRICT sums = scores.data();
    const size_t size = scores.size();
    for (size_t at = 0; at < size; at += hn::Lanes(tag)) {
      auto sum = hn::LoadU(tag, sums + at);
      ((sum = hn::Add(sum, hn::Mul(hn::LoadU(tag, row.values + at), hn::Set(tag, row.scale)))), ...);
      hn::StoreU(sum, tag, sums + at);
    }
  };
  // Four rows at a time quarter the traffic to the scores.
  for (; rows.size() >= 4; rows = rows.subspan(4)) add(rows[0], rows[1], rows[2], rows[3]);
  for (const ScaledRow& row : rows) add(row);
}

void group_maxima(std::span<const float> scores, std::span<float> maxima) {
  const Floats tag;
  const size_t groups = maxima.size();
  const size_t whole = scores.size() / groups * groups;
  std::copy_n(scores.begin(), groups, maxima.begin());
  for (size_t start = groups; start < whole; start += groups) {
    for (size_t group = 0; group < groups; group += hn::Lanes(tag)) {
      hn::StoreU(hn::Max(hn::LoadU(tag, &maxima[group]), hn::LoadU(tag, &scores[start + group])), tag, &maxima[group]);
    }
  }
  for (size_t at = whole; at < scores.size(); ++at) maxima[at - whole] = std::max(maxima[at - whole], scores[at]);
}

size_t collect_at_least(std::span<const float> scores, float threshold, size_t ties, uint32_t* places) {
  const Floats tag;
  const float above = std::nextafter(threshold, INFINITY);
  float bar = ties > 0 ? threshold : above;
  size_t count = 0;
  const auto consider = [&](size_t place) {
    if (!(scores[place] >= bar)) return;
    places[count++] = static_cast<uint32_t>(place);
    if (scores[place] == threshold && --ties == 0) bar = above;
  };
  size_t at = 0;
  for (; at + hn::Lanes(tag) <= scores.size(); at += hn::Lanes(tag)) {
    uint64_t bits = bits_of(tag, hn::Ge(hn::LoadU(tag, &scores[at]), hn::Set(tag, bar)));
    for (; bits != 0; bits &= bits - 1) consider(at + std::countr_zero(bits));
  }
  for (; at < scores.size(); ++at) consider(at);
  return count;
}

size_t collect_marked(std::span<const uint32_t> ids, const uint32_t* bitmap, uint32_t* places) {
  size_t count = 0;
  for (size_t at = 0; at < ids.size(); ++at) {
    places[count] = static_cast<uint32_t>(at);
    count += (bitmap[ids[at] / 32] >> (ids[at] % 32)) & 1;
  }
  return count;
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad::kernels {

HWY_EXPORT(sum_rows);
HWY_EXPORT(group_maxima);
HWY_EXPORT(collect_at_least);
HWY_EXPORT(collect_marked);

void sum_rows(std::span<const ScaledRow> rows, std::span<float> scores) {
  HWY_DYNAMIC_DISPATCH(sum_rows)(rows, scores);
}

void group_maxima(std::span<const float> scores, std::span<float> maxima) {
  HWY_DYNAMIC_DISPATCH(group_maxima)(scores, maxima);
}

size_t collect_at_least(std::span<const float> scores, float threshold, size_t ties, uint32_t* places) {
  return HWY_DYNAMIC_DISPATCH(collect_at_least)(scores, threshold, ties, places);
}

size_t collect_marked(std::span<const uint32_t> ids, const uint32_t* bitmap, uint32_t* places) {
  return HWY_DYNAMIC_DISPATCH(collect_marked)(ids, bitmap, places);
}

}  // namespace dyad::kernels
#endif
