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
  // One wide load after the narrow store would stall.
  return hn::MaxLanes(tag) <= 8 ? bytes[0] : bytes[0] | bytes[1] << 8;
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

void sum_byte_rows(std::span<const ByteRow> rows, std::span<uint16_t> sums, float scale, float* scores) {
  const hn::CappedTag<uint16_t, 2 * block> words;
  std::fill(sums.begin(), sums.end(), 0);
  const auto add = [&](const auto... row) HWY_ATTR {
    const size_t half = sums.size() / 2;
    uint16_t* HWY_RESTRICT lows = sums.data();
    for (size_t at = 0; at < half; at += hn::Lanes(words)) {
      auto low = hn::LoadU(words, lows + at);
      auto high = hn::LoadU(words, lows + half + at);
      ((low += hn::MulHigh(hn::ShiftLeft<8>(hn::LoadU(words, row.pairs + at)), hn::Set(words, row.factor))), ...);
      ((high +=
        hn::MulHigh(hn::And(hn::LoadU(words, row.pairs + at), hn::Set(words, 0xFF00)), hn::Set(words, row.factor))),
       ...);
      hn::StoreU(low, words, lows + at);
      hn::StoreU(high, words, lows + half + at);
    }
  };
  for (; rows.size() >= 4; rows = rows.subspan(4)) add(rows[0], rows[1], rows[2], rows[3]);
  for (const ByteRow& row : rows) add(row);
  const Floats tag;
  for (size_t at = 0; at < sums.size(); at += hn::Lanes(tag)) {
    const auto sum = hn::PromoteTo(hn::RebindToSigned<Floats>(), hn::LoadU(hn::Rebind<uint16_t, Floats>(), &sums[at]));
    hn::StoreU(hn::Mul(hn::ConvertTo(tag, sum), hn::Set(tag, scale)), tag, scores + at);
  }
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
  const size_t lanes = hn::Lanes(tag);
  for (; at + 4 * lanes <= scores.size(); at += 4 * lanes) {
    const auto reached = [&](size_t part)
                             HWY_ATTR { return hn::Ge(hn::LoadU(tag, &scores[at + part * lanes]), hn::Set(tag, bar)); };
    if (hn::AllFalse(tag, hn::Or(hn::Or(reached(0), reached(1)), hn::Or(reached(2), reached(3))))) continue;
    uint64_t bits = 0;
    for (size_t part = 0; part < 4; ++part) bits |= bits_of(tag, reached(part)) << (part * lanes);
    for (; bits != 0; bits &= bits - 1) consider(at + std::countr_zero(bits));
  }
  for (; at < scores.size(); ++at) consider(at);
  return count;
}

size_t collect_marked(std::span<const uint32_t> ids, const uint32_t* bitmap, uint32_t* places) {
  size_t count = 0;
#pragma GCC unroll 4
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
HWY_EXPORT(sum_byte_rows);
HWY_EXPORT(group_maxima);
HWY_EXPORT(collect_at_least);
HWY_EXPORT(collect_marked);

void sum_rows(std::span<const ScaledRow> rows, std::span<float> scores) {
  HWY_DYNAMIC_DISPATCH(sum_rows)(rows, scores);
}

void sum_byte_rows(std::span<const ByteRow> rows, std::span<uint16_t> sums, float scale, float* scores) {
  HWY_DYNAMIC_DISPATCH(sum_byte_rows)(rows, sums, scale, scores);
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
