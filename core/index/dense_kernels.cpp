#include "core/index/dense_kernels.h"

#include "core/base/prefetch.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/index/dense_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using DenseFloats = hn::CappedTag<float, 8>;

HWY_INLINE hn::Vec<DenseFloats> as_floats(const float* values) { return hn::LoadU(DenseFloats(), values); }

HWY_INLINE hn::Vec<DenseFloats> as_floats(const int8_t* bytes) {
  const auto narrow = hn::LoadU(hn::Rebind<int8_t, DenseFloats>(), bytes);
  return hn::ConvertTo(DenseFloats(), hn::PromoteTo(hn::RebindToSigned<DenseFloats>(), narrow));
}

template <class Value>
HWY_INLINE float sum_of_products(std::span<const Value> left, const float* right) {
  constexpr DenseFloats floats;
  constexpr size_t lanes = hn::MaxLanes(floats);
  // Four sums hide the delay of each addition.
  hn::Vec<DenseFloats> sums[4] = {hn::Zero(floats), hn::Zero(floats), hn::Zero(floats), hn::Zero(floats)};
  for (size_t at = 0; at < left.size();) {
    for (auto& sum : sums) {
      sum = hn::MulAdd(as_floats(&left[at]), as_floats(right + at), sum);
      at += lanes;
    }
  }
  return hn::GetLane(hn::SumOfLanes(floats, (sums[0] + sums[1]) + (sums[2] + sums[3])));
}

float dot_with_bytes(std::span<const int8_t> bytes, const float* values) { return sum_of_products(bytes, values); }

float dot(std::span<const float> left, const float* right) { return sum_of_products(left, right); }

/// With a fixed size the query stays in registers.
template <size_t words>
HWY_INLINE void count_rows(std::span<const uint64_t, words> query, const uint64_t* signs, std::span<float> counts) {
  // A page ahead, for the processor's own prefetching stops at the end of each.
  constexpr ptrdiff_t words_ahead = 512;
  const uint64_t* const end = signs + counts.size() * query.size();
  for (float& count : counts) {
    if (end - signs > words_ahead) prefetch_line(signs + words_ahead);
    int differences = 0;
    for (const uint64_t word : query) differences += __builtin_popcountll(word ^ *signs++);
    count = static_cast<float>(static_cast<int>(64 * query.size()) - differences);
  }
}

void count_agreements(std::span<const uint64_t> query, const uint64_t* signs, std::span<float> counts) {
  // The 384 values of the small encoders.
  constexpr size_t usual_words = 6;
  if (query.size() == usual_words) return count_rows(query.first<usual_words>(), signs, counts);
  count_rows(query, signs, counts);
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad::kernels {

HWY_EXPORT(dot_with_bytes);
float dot_with_bytes(std::span<const int8_t> bytes, const float* values) {
  return HWY_DYNAMIC_DISPATCH(dot_with_bytes)(bytes, values);
}

HWY_EXPORT(dot);
float dot(std::span<const float> left, const float* right) { return HWY_DYNAMIC_DISPATCH(dot)(left, right); }

HWY_EXPORT(count_agreements);
void count_agreements(std::span<const uint64_t> query, const uint64_t* signs, std::span<float> counts) {
  HWY_DYNAMIC_DISPATCH(count_agreements)(query, signs, counts);
}

}  // namespace dyad::kernels
#endif
