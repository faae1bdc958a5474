#include "core/encoder/token_kernels.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/encoder/token_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
/// No wider, so that AVX2 and AVX-512 add in the same order.
using TokenFloats = hn::CappedTag<float, 8>;
using TokenLanes = hn::Vec<TokenFloats>;
constexpr TokenFloats floats;
constexpr size_t lanes = hn::MaxLanes(floats);

HWY_INLINE TokenLanes splat(float value) { return hn::Set(floats, value); }
HWY_INLINE TokenLanes load(const float* values) { return hn::LoadU(floats, values); }
HWY_INLINE float total(TokenLanes values) { return hn::GetLane(hn::SumOfLanes(floats, values)); }
HWY_INLINE float greatest(TokenLanes values) { return hn::GetLane(hn::MaxOfLanes(floats, values)); }

ByteScale round_to_bytes(std::span<const float> values, const float* factors, uint8_t* bytes) {
  // One short of a byte's, since the zero is rounded too.
  constexpr float steps = 254;
  const auto scaled = [&](size_t at) HWY_ATTR { return load(&values[at]) * load(factors + at); };
  TokenLanes low = splat(0);
  TokenLanes high = splat(0);
  for (size_t at = 0; at < values.size(); at += 2 * lanes) {
    low = hn::Min(low, hn::Min(scaled(at), scaled(at + lanes)));
    high = hn::Max(high, hn::Max(scaled(at), scaled(at + lanes)));
  }
  const float below = greatest(hn::Neg(low));
  const float step = std::max((greatest(high) + below) / steps, std::numeric_limits<float>::min());
  const ByteScale scale{step, std::ceil(below / step)};
  // From 2^23 on floats are whole, so the addition rounds, and leaves the number in the lowest byte.
  const TokenLanes start = splat(0x1.8p23F + scale.zero);
  const TokenLanes per_step = splat(1 / step);
  const hn::RebindToUnsigned<TokenFloats> words;
  const hn::Rebind<uint8_t, TokenFloats> narrow;
  for (size_t at = 0; at < values.size(); at += lanes)
    hn::StoreU(hn::TruncateTo(narrow, hn::BitCast(words, hn::MulAdd(scaled(at), per_step, start))), narrow, bytes + at);
  return scale;
}

HWY_INLINE TokenLanes restored(const int32_t* sums, ByteScale scale, Outputs outputs, size_t at) {
  const TokenLanes sum = hn::ConvertTo(floats, hn::LoadU(hn::RebindToSigned<TokenFloats>(), sums + at));
  const TokenLanes centred = hn::NegMulAdd(splat(scale.zero), load(outputs.weight_sums + at), sum);
  return hn::MulAdd(centred, splat(scale.step) * load(outputs.steps + at), load(outputs.biases + at));
}

HWY_INLINE TokenLanes gelu_of(TokenLanes given) {
  // Beyond this Φ is 0 or 1. Within it, (Φ(x) - 1/2) / x is a least-squares polynomial in x².
  constexpr float reach = 4.25F;
  const TokenLanes value = hn::Max(given, splat(-reach));
  const TokenLanes near = hn::Min(value, splat(reach));
  const TokenLanes square = near * near;
  const TokenLanes fourth = square * square;
  // In pairs, which halves the chain of dependent steps.
  const auto pair = [&](float low, float high) HWY_ATTR { return hn::MulAdd(square, splat(high), splat(low)); };
  TokenLanes series = hn::MulAdd(fourth, splat(4.62019485e-11F), pair(2.0027592e-07F, -4.56990623e-09F));
  series = hn::MulAdd(series, fourth, pair(8.87215429e-05F, -5.17386889e-06F));
  series = hn::MulAdd(series, fourth, pair(0.00972130708F, -0.00108018832F));
  series = hn::MulAdd(series, fourth, pair(0.398818374F, -0.0661919862F));
  return value * hn::MulAdd(near, series, splat(0.5F));
}

void restore(const int32_t* sums, ByteScale scale, Outputs outputs, std::span<float> values) {
  for (size_t at = 0; at < values.size(); at += lanes)
    hn::StoreU(restored(sums, scale, outputs, at), floats, &values[at]);
}

void restore_with_gelu(const int32_t* sums, ByteScale scale, Outputs outputs, std::span<float> values) {
  for (size_t at = 0; at < values.size(); at += 2 * lanes) {
    const TokenLanes low = gelu_of(restored(sums, scale, outputs, at));
    const TokenLanes high = gelu_of(restored(sums, scale, outputs, at + lanes));
    hn::StoreU(low, floats, &values[at]);
    hn::StoreU(high, floats, &values[at + lanes]);
  }
}

void gelu(std::span<float> values) {
  for (size_t at = 0; at < values.size(); at += lanes) hn::StoreU(gelu_of(load(&values[at])), floats, &values[at]);
}

void scale_sum(const float* left, const float* right, float scale, const float* added, std::span<float> values) {
  for (size_t at = 0; at < values.size(); at += lanes)
    hn::StoreU(hn::MulAdd(load(left + at) + load(right + at), splat(scale), load(added + at)), floats, &values[at]);
}

float add_and_normalise(std::span<float> values, const float* added, size_t size, float epsilon, const float* gains,
                        const float* biases) {
  TokenLanes sums = splat(0);
  TokenLanes squares = splat(0);
  for (size_t at = 0; at < values.size(); at += 2 * lanes) {
    const TokenLanes low = load(&values[at]) + load(added + at);
    const TokenLanes high = load(&values[at + lanes]) + load(added + at + lanes);
    hn::StoreU(low, floats, &values[at]);
    hn::StoreU(high, floats, &values[at + lanes]);
    sums += low + high;
    squares += hn::MulAdd(low, low, high * high);
  }
  const float mean = total(sums) / static_cast<float>(size);
  const float variance = std::max(total(squares) / static_cast<float>(size) - mean * mean, 0.0F);
  const TokenLanes per_deviation = splat(1 / std::sqrt(variance + epsilon));
  for (size_t at = 0; at < values.size(); at += lanes) {
    const TokenLanes standard = (load(&values[at]) - splat(mean)) * per_deviation;
    hn::StoreU(hn::MulAdd(standard, load(gains + at), load(biases + at)), floats, &values[at]);
  }
  return hn::GetLane(per_deviation);
}

/// 2^power for a power from -126 to 0, to 4e-6 of itself.
HWY_INLINE TokenLanes power_of_two(TokenLanes power) {
  const hn::RebindToSigned<TokenFloats> integers;
  const TokenLanes whole = splat(0x1.8p23F);
  const TokenLanes rounded = power + whole;
  const TokenLanes rest = power - (rounded - whole);
  // Taylor's series of 2^rest.
  TokenLanes series = splat(0.00133335581F);
  for (const float factor : {0.00961812911F, 0.0555041087F, 0.240226507F, 0.693147181F, 1.0F})
    series = hn::MulAdd(series, rest, splat(factor));
  return hn::BitCast(floats, hn::BitCast(integers, series) + hn::ShiftLeft<23>(hn::BitCast(integers, rounded)));
}

void soften(float* scores, size_t rows, size_t stride, size_t size, float scale, float* shares) {
  // Less would only give subnormal numbers, which are slow.
  constexpr float least_power = -60;
  const size_t padded = (size + lanes - 1) / lanes * lanes;
  // Each step is taken for all rows before the next, since a short row alone would wait on its own results.
  for (size_t row = 0; row < rows; ++row)
    std::fill(scores + row * stride + size, scores + row * stride + padded, -std::numeric_limits<float>::infinity());
  for (size_t row = 0; row < rows; ++row) {
    TokenLanes high = load(scores + row * stride);
    for (size_t at = lanes; at < padded; at += lanes) high = hn::Max(high, load(scores + row * stride + at));
    shares[row] = greatest(high);
  }
  for (size_t row = 0; row < rows; ++row, scores += stride) {
    const TokenLanes high = splat(shares[row]);
    TokenLanes sums = splat(0);
    for (size_t at = 0; at < padded; at += lanes) {
      const TokenLanes power = (load(scores + at) - high) * splat(scale * std::numbers::log2e_v<float>);
      const TokenLanes weight = power_of_two(hn::Max(power, splat(least_power)));
      hn::StoreU(weight, floats, scores + at);
      sums += weight;
    }
    shares[row] = 1 / total(sums);
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad::kernels {

HWY_EXPORT(round_to_bytes);
ByteScale round_to_bytes(std::span<const float> values, const float* factors, uint8_t* bytes) {
  return HWY_DYNAMIC_DISPATCH(round_to_bytes)(values, factors, bytes);
}

HWY_EXPORT(restore);
void restore(const int32_t* sums, ByteScale scale, Outputs outputs, std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(restore)(sums, scale, outputs, values);
}

HWY_EXPORT(restore_with_gelu);
void restore_with_gelu(const int32_t* sums, ByteScale scale, Outputs outputs, std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(restore_with_gelu)(sums, scale, outputs, values);
}

HWY_EXPORT(scale_sum);
void scale_sum(const float* left, const float* right, float scale, const float* added, std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(scale_sum)(left, right, scale, added, values);
}

HWY_EXPORT(gelu);
void gelu(std::span<float> values) { HWY_DYNAMIC_DISPATCH(gelu)(values); }

HWY_EXPORT(add_and_normalise);
float add_and_normalise(std::span<float> values, const float* added, size_t size, float epsilon, const float* gains,
                        const float* biases) {
  return HWY_DYNAMIC_DISPATCH(add_and_normalise)(values, added, size, epsilon, gains, biases);
}

HWY_EXPORT(soften);
void soften(float* scores, size_t rows, size_t stride, size_t size, float scale, float* shares) {
  HWY_DYNAMIC_DISPATCH(soften)(scores, rows, stride, size, scale, shares);
}

}  // namespace dyad::kernels
#endif
