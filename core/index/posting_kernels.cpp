#include "core/index/posting_kernels.h"

#include <array>
#include <bit>

#include "core/index/kernels.h"
#include "core/index/rounded_terms.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/index/posting_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Wholes = hn::CappedTag<uint32_t, block>;
using WholeLanes = hn::Vec<Wholes>;

constexpr uint32_t whole_lanes = hn::MaxLanes(Wholes());

HWY_INLINE WholeLanes every(uint32_t value) { return hn::Set(Wholes(), value); }

HWY_INLINE WholeLanes look_up(WholeLanes table, WholeLanes places) {
  return hn::TableLookupLanes(table, hn::IndicesFromVec(Wholes(), places));
}

constexpr uint32_t tabled_lanes = 8;

/// For each byte, the places of its set bits.
constexpr auto set_bits = [] {
  std::array<std::array<uint8_t, tabled_lanes>, 1 << tabled_lanes> table{};
  for (size_t byte = 0; byte < table.size(); ++byte) {
    for (size_t rest = byte, count = 0; rest != 0; rest &= rest - 1) table[byte][count++] = std::countr_zero(rest);
  }
  return table;
}();

/// The numbers of the lanes that are kept, moved to the front.
HWY_INLINE WholeLanes kept_lanes(hn::Mask<Wholes> is_kept) {
  if (whole_lanes > tabled_lanes) return hn::Compress(hn::Iota(Wholes(), 0), is_kept);
  // Without AVX-512, Compress in Highway 1.0 copies its table to the stack on every call.
  std::array<uint8_t, sizeof(uint64_t)> bytes{};
  hn::StoreMaskBits(Wholes(), is_kept, bytes.data());
  return hn::PromoteTo(Wholes(), hn::LoadU(hn::Rebind<uint8_t, Wholes>(), set_bits[bytes[0]].data()));
}

/// Spreads the postings' classes over the lanes. Lanes past the last posting hold any value.
class PostingReader {
 public:
  HWY_INLINE explicit PostingReader(const PackedNumbers& postings)
      : all_(postings.between(0, postings.size())), words_(all_.words()) {}

  HWY_INLINE WholeLanes operator[](size_t place) const {
    if (HWY_UNLIKELY(place + whole_lanes > words_.size())) return one_by_one(place);
    const WholeLanes postings = hn::LoadU(Wholes(), &words_[place]) & every(static_cast<uint32_t>(all_.mask));
    return hn::ShiftRight<rounding::level_bits>(postings);
  }

 private:
  HWY_INLINE WholeLanes one_by_one(size_t place) const {
    std::array<uint32_t, whole_lanes> labels{};
    for (size_t lane = 0; lane < whole_lanes && place + lane < all_.size(); ++lane)
      labels[lane] = all_[place + lane] >> rounding::level_bits;
    return hn::LoadU(Wholes(), labels.data());
  }

  PackedNumbers::View all_;
  std::span<const uint32_t> words_;
};

/// A set of numbers in one vector's bits. It also seems to have those that end in the same bits as a member.
class LaneSet {
 public:
  static constexpr int word_shift = 5;

  /// Of the labels without their `dropped` low bits.
  HWY_INLINE LaneSet(std::span<const uint32_t> labels, int dropped) {
    std::array<uint32_t, whole_lanes> words{};
    for (const uint32_t label : labels)
      words[(label >> dropped >> word_shift) % whole_lanes] |= 1U << (label >> dropped & in_word);
    words_ = hn::LoadU(Wholes(), words.data());
  }

  /// The answer is in the lowest bit.
  HWY_INLINE WholeLanes has(WholeLanes numbers) const {
    return look_up(words_, hn::ShiftRight<word_shift>(numbers) & every(whole_lanes - 1)) >> (numbers & every(in_word));
  }

 private:
  static constexpr uint32_t in_word = (1U << word_shift) - 1;

  WholeLanes words_;
};

// Two small sets sift out nearly all the other classes, and a plain loop the rest.
size_t find_postings(const PackedNumbers& postings, std::span<const PostingList> lists, WantedClasses wanted,
                     uint32_t* found_lists, uint32_t* found_places) {
  const LaneSet by_low_bits(wanted.labels, 0);
  const LaneSet by_high_bits(wanted.labels, LaneSet::word_shift);
  const PostingReader reader(postings);
  size_t sifted = 0;
  for (uint32_t index = 0; index < lists.size(); ++index) {
    const auto [first, size] = lists[index];
    size_t named = sifted;
    WholeLanes places = hn::Iota(Wholes(), 0);
    for (uint32_t place = 0; place < size; place += whole_lanes, places += every(whole_lanes)) {
      const WholeLanes labels = reader[first + place];
      const WholeLanes passes = by_low_bits.has(labels) & by_high_bits.has(hn::ShiftRight<LaneSet::word_shift>(labels));
      const auto is_kept = hn::And(hn::TestBit(passes, every(1)), hn::Lt(places, every(size)));
      hn::StoreU(kept_lanes(is_kept) + every(place), Wholes(), found_places + sifted);
      sifted += hn::CountTrue(Wholes(), is_kept);
    }
    for (; named <= sifted; named += whole_lanes) hn::StoreU(every(index), Wholes(), found_lists + named);
  }
  const PackedNumbers::View all = postings.between(0, postings.size());
  size_t count = 0;
  for (size_t at = 0; at < sifted; ++at) {
    const uint32_t list = found_lists[count] = found_lists[at];
    const uint32_t place = found_places[count] = found_places[at];
    count += wanted.is_wanted[all[lists[list].first + place] >> rounding::level_bits];
  }
  return count;
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad::kernels {

HWY_EXPORT(find_postings);
size_t find_postings(const PackedNumbers& postings, std::span<const PostingList> lists, WantedClasses wanted,
                     uint32_t* found_lists, uint32_t* found_places) {
  return HWY_DYNAMIC_DISPATCH(find_postings)(postings, lists, wanted, found_lists, found_places);
}

}  // namespace dyad::kernels
#endif
