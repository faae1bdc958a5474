#include "core/index/kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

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
using Words = hn::CappedTag<uint16_t, 2 * block>;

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

void sum_byte_rows(std::span<const ByteRow> rows, std::span<uint16_t> sums) {
  const Words words;
  bool is_first = true;
  const auto add = [&](const auto... row) HWY_ATTR {
    const size_t half = sums.size() / 2;
    uint16_t* HWY_RESTRICT lows = sums.data();
    const bool starts = std::exchange(is_first, false);
    for (size_t at = 0; at < half; at += hn::Lanes(words)) {
      auto low = starts ? hn::Zero(words) : hn::LoadU(words, lows + at);
      auto high = starts ? hn::Zero(words) : hn::LoadU(words, lows + half + at);
      ((low += hn::MulHigh(hn::ShiftLeft<8>(hn::LoadU(words, row.pairs + at)), hn::Set(words, row.factor))), ...);
      ((high +=
        hn::MulHigh(hn::And(hn::LoadU(words, row.pairs + at), hn::Set(words, 0xFF00)), hn::Set(words, row.factor))),
       ...);
      hn::StoreU(low, words, lows + at);
      hn::StoreU(high, words, lows + half + at);
    }
  };
  for (; rows.size() >= 4; rows = rows.subspan(4)) add(rows[0], rows[1], rows[2], rows[3]);
  if (rows.size() == 3) add(rows[0], rows[1], rows[2]);
  if (rows.size() == 2) add(rows[0], rows[1]);
  if (rows.size() == 1) add(rows[0]);
  if (is_first) std::fill(sums.begin(), sums.end(), 0);
}

void fold_maxima(std::span<const uint16_t> sums, uint16_t* maxima) {
  const Words words;
  for (size_t start = 0; start < sums.size(); start += fold * fold_width, maxima += fold_width) {
    for (size_t at = 0; at < fold_width; at += hn::Lanes(words)) {
      auto greatest = hn::LoadU(words, &sums[start + at]);
      for (size_t layer = 1; layer < fold; ++layer)
        greatest = hn::Max(greatest, hn::LoadU(words, &sums[start + layer * fold_width + at]));
      hn::StoreU(greatest, words, maxima + at);
    }
  }
}

size_t match_bits(std::span<const uint64_t> bitmap, std::span<const uint32_t> sought, uint32_t* ranks, Match* matches) {
  uint32_t rank = 0;
  for (size_t word = 0; word < bitmap.size(); ++word)
    ranks[word] = std::exchange(rank, rank + std::popcount(bitmap[word]));
  size_t count = 0;
  for (size_t place = 0; place < sought.size(); ++place) {
    const uint32_t word = sought[place] / 64;
    // The sought bit becomes the top one, and those after it go.
    const uint64_t up_to = bitmap[word] << (63 - sought[place] % 64);
    matches[count] = {static_cast<uint32_t>(place), ranks[word] + std::popcount(up_to) - 1};
    count += up_to >> 63;
  }
  return count;
}

void scale_sums(std::span<const uint16_t> sums, float scale, float* scores) {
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

float nth_greatest(std::span<const float> values, size_t count) {
  const Floats tag;
  const hn::RebindToSigned<Floats> integers;
  auto best = hn::Set(tag, -INFINITY);
  for (size_t at = 0; at < values.size(); at += hn::Lanes(tag)) {
    const auto own = hn::LoadU(tag, &values[at]);
    auto no_less = hn::Zero(integers);
#pragma GCC unroll 4
    for (const float other : values)
      no_less -= hn::BitCast(integers, hn::VecFromMask(tag, hn::Ge(hn::Set(tag, other), own)));
    const auto is_reached = hn::Gt(no_less, hn::Set(integers, static_cast<int32_t>(count) - 1));
    best = hn::IfThenElse(hn::RebindMask(tag, is_reached), hn::Max(best, own), best);
  }
  return hn::GetLane(hn::MaxOfLanes(tag, best));
}

void sort_few(std::span<const uint64_t> keys, uint64_t* sorted) {
  // The compiler vectorises the count for each instruction set.
  for (const uint64_t key : keys) {
    size_t lesser = 0;
    for (const uint64_t other : keys) lesser += other < key ? 1 : 0;
    sorted[lesser] = key;
  }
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

template <size_t size>
HWY_INLINE size_t last_not_above(const uint32_t* ids, uint32_t sought) {
  const hn::CappedTag<uint32_t, block> tag;
  size_t above = 0;
#pragma GCC unroll 4
  for (size_t at = 0; at < size; at += hn::Lanes(tag))
    above += hn::CountTrue(tag, hn::Gt(hn::LoadU(tag, ids + at), hn::Set(tag, sought)));
  return size - 1 - std::min(above, size - 1);
}

// Evenly spaced ids tell the stretch to look in, halving narrows it to a block, and that is compared at once.
void find_places(std::span<const uint32_t> sought, std::span<const uint32_t> ids, uint32_t* places) {
  constexpr size_t stretches = 2 * block;
  const size_t stretch = std::max(block, (ids.size() + stretches - 1) / stretches);
  std::array<uint32_t, stretches> firsts{};
  for (size_t index = 1; index < stretches; ++index) firsts[index] = ids[std::min(index * stretch, ids.size() - 1)];
  for (size_t index = 0; index < sought.size(); ++index) {
    const size_t first = last_not_above<stretches>(firsts.data(), sought[index]) * stretch;
    places[index] = static_cast<uint32_t>(std::min(first, ids.size() - stretch));
  }
  // All the searches take each step together, so that their cache misses overlap.
  for (auto size = static_cast<uint32_t>(stretch); size > block; size -= size / 2) {
    const uint32_t* middle = ids.data() + size / 2;
    for (size_t index = 0; index < sought.size(); ++index)
      places[index] += (size / 2) & -static_cast<uint32_t>(middle[places[index]] <= sought[index]);
  }
  for (size_t index = 0; index < sought.size(); ++index) {
    const size_t first = std::min<size_t>(places[index], ids.size() - block);
    places[index] = static_cast<uint32_t>(first + last_not_above<block>(&ids[first], sought[index]));
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad::kernels {

HWY_EXPORT(sum_rows);
HWY_EXPORT(sum_byte_rows);
HWY_EXPORT(scale_sums);
HWY_EXPORT(fold_maxima);
HWY_EXPORT(match_bits);
HWY_EXPORT(group_maxima);
HWY_EXPORT(nth_greatest);
HWY_EXPORT(sort_few);
HWY_EXPORT(collect_at_least);
HWY_EXPORT(collect_marked);
HWY_EXPORT(find_places);

void sum_rows(std::span<const ScaledRow> rows, std::span<float> scores) {
  HWY_DYNAMIC_DISPATCH(sum_rows)(rows, scores);
}

void sum_byte_rows(std::span<const ByteRow> rows, std::span<uint16_t> sums) {
  HWY_DYNAMIC_DISPATCH(sum_byte_rows)(rows, sums);
}

void scale_sums(std::span<const uint16_t> sums, float scale, float* scores) {
  HWY_DYNAMIC_DISPATCH(scale_sums)(sums, scale, scores);
}

void fold_maxima(std::span<const uint16_t> sums, uint16_t* maxima) { HWY_DYNAMIC_DISPATCH(fold_maxima)(sums, maxima); }

size_t match_bits(std::span<const uint64_t> bitmap, std::span<const uint32_t> sought, uint32_t* ranks, Match* matches) {
  return HWY_DYNAMIC_DISPATCH(match_bits)(bitmap, sought, ranks, matches);
}

void group_maxima(std::span<const float> scores, std::span<float> maxima) {
  HWY_DYNAMIC_DISPATCH(group_maxima)(scores, maxima);
}

float nth_greatest(std::span<const float> values, size_t count) {
  return HWY_DYNAMIC_DISPATCH(nth_greatest)(values, count);
}

void sort_few(std::span<const uint64_t> keys, uint64_t* sorted) { HWY_DYNAMIC_DISPATCH(sort_few)(keys, sorted); }

size_t collect_at_least(std::span<const float> scores, float threshold, size_t ties, uint32_t* places) {
  return HWY_DYNAMIC_DISPATCH(collect_at_least)(scores, threshold, ties, places);
}

size_t collect_marked(std::span<const uint32_t> ids, const uint32_t* bitmap, uint32_t* places) {
  return HWY_DYNAMIC_DISPATCH(collect_marked)(ids, bitmap, places);
}

void find_places(std::span<const uint32_t> sought, std::span<const uint32_t> ids, uint32_t* places) {
  HWY_DYNAMIC_DISPATCH(find_places)(sought, ids, places);
}

}  // namespace dyad::kernels
#endif
