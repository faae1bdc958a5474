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

void restore(const int32_t* sums, ByteScale scale, const Outputs& outputs, std::span<float> values) {
  const hn::RebindToSigned<TokenFloats> integers;
  const auto [steps, weight_sums, biases] = outputs;
  for (size_t at = 0; at < values.size(); at += lanes) {
    const TokenLanes sum = hn::ConvertTo(floats, hn::LoadU(integers, sums + at));
    const TokenLanes centred = hn::NegMulAdd(splat(scale.zero), load(weight_sums + at), sum);
    hn::StoreU(hn::MulAdd(centred, splat(scale.step) * load(steps + at), load(biases + at)), floats, &values[at]);
  }
}

void gelu(std::span<float> values) {
  // Beyond this Φ is 0 or 1. Within it, (Φ(x) - 1/2) / x is a least-squares polynomial in x².
  constexpr float reach = 4.25F;
  for (size_t at = 0; at < values.size(); at += lanes) {
    const TokenLanes value = hn::Max(load(&values[at]), splat(-reach));
    const TokenLanes near = hn::Min(value, splat(reach));
    const TokenLanes square = near * near;
    const TokenLanes fourth = square * square;
    // In pairs, which halves the chain of dependent steps.
    const auto pair = [&](float low, float high) HWY_ATTR { return hn::MulAdd(square, splat(high), splat(low)); };
    TokenLanes series = hn::MulAdd(fourth, splat(4.62019485e-11F), pair(2.0027592e-07F, -4.56990623e-09F));
    series = hn::MulAdd(series, fourth, pair(8.87215429e-05F, -5.17386889e-06F));
    series = hn::MulAdd(series, fourth, pair(0.00972130708F, -0.00108018832F));
    series = hn::MulAdd(series, fourth, pair(0.398818374F, -0.0661919862F));
    hn::StoreU(value * hn::MulAdd(near, series, splat(0.5F)), floats, &values[at]);
  }
}

void add_and_normalise(std::span<float> values, const float* added, size_t size, float epsilon, const float* gains,
                       const float* biases) {
  TokenLanes sums = splat(0);
  TokenLanes squares = splat(0);
  for (size_t at = 0; at < values.size(); at += lanes) {
    const TokenLanes value = load(&values[at]) + load(added + at);
    hn::StoreU(value, floats, &values[at]);
    sums += value;
    squares = hn::MulAdd(value, value, squares);
  }
  const float mean = total(sums) / static_cast<float>(size);
  const float variance = std::max(total(squares) / static_cast<float>(size) - mean * mean, 0.0F);
  const TokenLanes per_deviation = splat(1 / std::sqrt(variance + epsilon));
  for (size_t at = 0; at < values.size(); at += lanes) {
    const TokenLanes standard = (load(&values[at]) - splat(mean)) * per_deviation;
    hn::StoreU(hn::MulAdd(standard, load(gains + at), load(biases + at)), floats, &values[at]);
  }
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

/// So many rows by two vectors stay in registers while the inner dimension goes by.
template <size_t height>
HWY_INLINE void multiply_strip(Shape shape, Rows<const float> left, Rows<const float> right, const float* factors,
                               Rows<float> product) {
  for (size_t column = 0; column < shape.columns; column += 2 * lanes) {
    TokenLanes low[height];
    TokenLanes high[height];
    for (size_t row = 0; row < height; ++row) {
      low[row] = splat(0);
      high[row] = splat(0);
    }
    for (size_t inner = 0; inner < shape.inner; ++inner) {
      for (size_t row = 0; row < height; ++row) {
        low[row] = hn::MulAdd(splat(left[row][inner]), load(right[inner] + column), low[row]);
        high[row] = hn::MulAdd(splat(left[row][inner]), load(right[inner] + column + lanes), high[row]);
      }
    }
    for (size_t row = 0; row < height; ++row) {
      hn::StoreU(low[row] * splat(factors[row]), floats, product[row] + column);
      hn::StoreU(high[row] * splat(factors[row]), floats, product[row] + column + lanes);
    }
  }
}

template <size_t height>
HWY_INLINE void multiply_from(size_t row, Shape shape, Rows<const float> left, Rows<const float> right,
                              const float* factors, Rows<float> product) {
  for (; row + height <= shape.rows; row += height)
    multiply_strip<height>(shape, {left[row], left.stride}, right, factors + row, {product[row], product.stride});
  if constexpr (height > 1) multiply_from<height - 1>(row, shape, left, right, factors, product);
}

void multiply(Shape shape, Rows<const float> left, Rows<const float> right, const float* factors, Rows<float> product) {
  // Twelve sums, of AVX2's sixteen registers.
  multiply_from<6>(0, shape, left, right, factors, product);
}

void turn_rows(Rows<const float> rows, size_t count, size_t width, Rows<float> columns) {
  // The compiler's own vectors of four, which every processor has.
  using Four = float __attribute__((vector_size(16), aligned(4)));
  for (size_t row = 0; row < count; row += 4) {
    for (size_t at = 0; at < width; at += 4) {
      Four block[4];
      for (size_t next = 0; next < 4; ++next)
        block[next] = *reinterpret_cast<const Four*>(rows[std::min(row + next, count - 1)] + at);
      for (size_t next = 0; next < 4; ++next)
        *reinterpret_cast<Four*>(columns[at + next] + row) =
            Four{block[0][next], block[1][next], block[2][next], block[3][next]};
    }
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
void restore(const int32_t* sums, ByteScale scale, const Outputs& outputs, std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(restore)(sums, scale, outputs, values);
}

HWY_EXPORT(gelu);
void gelu(std::span<float> values) { HWY_DYNAMIC_DISPATCH(gelu)(values); }

HWY_EXPORT(add_and_normalise);
void add_and_normalise(std::span<float> values, const float* added, size_t size, float epsilon, const float* gains,
                       const float* biases) {
  HWY_DYNAMIC_DISPATCH(add_and_normalise)(values, added, size, epsilon, gains, biases);
}

HWY_EXPORT(multiply);
void multiply(Shape shape, Rows<const float> left, Rows<const float> right, const float* factors, Rows<float> product) {
  HWY_DYNAMIC_DISPATCH(multiply)(shape, left, right, factors, product);
}

HWY_EXPORT(turn_rows);
void turn_rows(Rows<const float> rows, size_t count, size_t width, Rows<float> columns) {
  HWY_DYNAMIC_DISPATCH(turn_rows)(rows, count, width, columns);
}

HWY_EXPORT(soften);
void soften(float* scores, size_t rows, size_t stride, size_t size, float scale, float* shares) {
  HWY_DYNAMIC_DISPATCH(soften)(scores, rows, stride, size, scale, shares);
}

}  // namespace dyad::kernels
#endif
