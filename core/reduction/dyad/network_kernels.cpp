#include "core/reduction/dyad/network_kernels.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/network_kernels.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/fast_log_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

HWY_INLINE Lanes load_floats(const float* values) { return hn::LoadU(Floats(), values); }

HWY_INLINE Lanes load_floats(const int8_t* values) {
  const auto bytes = hn::LoadU(hn::Rebind<int8_t, Floats>(), values);
  return hn::ConvertTo(Floats(), hn::PromoteTo(hn::RebindToSigned<Floats>(), bytes));
}

template <class Value>
HWY_INLINE void sum_any(std::span<const uint32_t> rows, const float* weights, const Value* vectors,
                        std::span<float, 64> sum) {
  constexpr size_t lanes = sizeof(Lanes) / sizeof(float);
  Lanes parts[64 / lanes];
  for (size_t at = 0; at < sum.size(); at += lanes) parts[at / lanes] = hn::LoadU(Floats(), &sum[at]);
  for (size_t entry = 0; entry < rows.size(); ++entry) {
    const Value* vector = vectors + rows[entry] * sum.size();
    for (size_t at = 0; at < sum.size(); at += lanes)
      parts[at / lanes] = hn::MulAdd(all(weights[entry]), load_floats(vector + at), parts[at / lanes]);
  }
  for (size_t at = 0; at < sum.size(); at += lanes) hn::StoreU(parts[at / lanes], Floats(), &sum[at]);
}

void sum_vectors(std::span<const uint32_t> rows, const float* weights, const float* vectors, std::span<float, 64> sum) {
  sum_any(rows, weights, vectors, sum);
}

void sum_byte_vectors(std::span<const uint32_t> rows, const float* weights, const int8_t* vectors,
                      std::span<float, 64> sum) {
  sum_any(rows, weights, vectors, sum);
}

void scale_byte_vectors(std::span<const uint32_t> rows, const float* scales, const int8_t* vectors, float* scaled) {
  constexpr size_t width = 64;
  for (const size_t row : rows) {
    for (size_t at = 0; at < width; at += hn::Lanes(Floats()))
      hn::StoreU(all(scales[row]) * load_floats(vectors + row * width + at), Floats(), scaled + at);
    scaled += width;
  }
}

void activate_and_score(float* hidden, std::span<const float> weights, std::span<float> scores) {
  // Wider vectors would add in another order, and so make a model depend on the processor.
  const hn::CappedTag<float, 8> tag;
  for (float& score : scores) {
    auto sum = hn::Zero(tag);
    for (size_t at = 0; at < weights.size(); at += hn::Lanes(tag)) {
      const auto active = hn::Max(hn::LoadU(tag, hidden + at), hn::Zero(tag));
      hn::StoreU(active, tag, hidden + at);
      sum = hn::MulAdd(active, hn::LoadU(tag, &weights[at]), sum);
    }
    score = hn::GetLane(hn::SumOfLanes(tag, sum));
    hidden += weights.size();
  }
}

void back_propagate(float* hidden, std::span<const float> weights, std::span<const float> errors,
                    float* weight_gradient) {
  const Floats tag;
  for (size_t at = 0; at < weights.size(); at += hn::Lanes(tag)) {
    const auto weight = hn::LoadU(tag, &weights[at]);
    auto gradient = hn::LoadU(tag, weight_gradient + at);
    for (size_t row = 0; row < errors.size(); ++row) {
      float* units = hidden + row * weights.size() + at;
      const auto error = hn::Set(tag, errors[row]);
      const auto active = hn::LoadU(tag, units);
      gradient = hn::MulAdd(error, active, gradient);
      hn::StoreU(hn::IfThenElseZero(hn::Gt(active, hn::Zero(tag)), hn::Mul(error, weight)), tag, units);
    }
    hn::StoreU(gradient, tag, weight_gradient + at);
  }
}

void squash(std::span<float> values) {
  const Floats tag;
  for (size_t at = 0; at < values.size(); at += hn::Lanes(tag)) {
    const auto value = hn::LoadU(tag, &values[at]);
    hn::StoreU(hn::CopySign(log1p(hn::Abs(value)), value), tag, &values[at]);
  }
}

void to_halves(std::span<const float> values, uint16_t* halves) {
  const Floats tag;
  const hn::Rebind<hwy::float16_t, Floats> half;
  for (size_t at = 0; at < values.size(); at += hn::Lanes(tag)) {
    hn::StoreU(hn::DemoteTo(half, hn::LoadU(tag, &values[at])), half, reinterpret_cast<hwy::float16_t*>(halves + at));
  }
}

void from_halves(std::span<const uint16_t> halves, std::span<const float> means, const float* scales, float* values) {
  const Floats tag;
  const hn::Rebind<hwy::float16_t, Floats> half;
  for (size_t start = 0; start < halves.size(); start += means.size()) {
    for (size_t at = 0; at < means.size(); at += hn::Lanes(tag)) {
      const auto value =
          hn::PromoteTo(tag, hn::LoadU(half, reinterpret_cast<const hwy::float16_t*>(&halves[start + at])));
      hn::StoreU(hn::Mul(hn::Sub(value, hn::LoadU(tag, &means[at])), hn::LoadU(tag, scales + at)), tag,
                 values + start + at);
    }
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad::kernels {

HWY_EXPORT(activate_and_score);
HWY_EXPORT(back_propagate);
HWY_EXPORT(squash);
HWY_EXPORT(sum_vectors);
HWY_EXPORT(sum_byte_vectors);
HWY_EXPORT(scale_byte_vectors);
HWY_EXPORT(to_halves);
HWY_EXPORT(from_halves);

void activate_and_score(float* hidden, std::span<const float> weights, std::span<float> scores) {
  HWY_DYNAMIC_DISPATCH(activate_and_score)(hidden, weights, scores);
}

void back_propagate(float* hidden, std::span<const float> weights, std::span<const float> errors,
                    float* weight_gradient) {
  HWY_DYNAMIC_DISPATCH(back_propagate)(hidden, weights, errors, weight_gradient);
}

void sum_vectors(std::span<const uint32_t> rows, const float* weights, const float* vectors, std::span<float, 64> sum) {
  HWY_DYNAMIC_DISPATCH(sum_vectors)(rows, weights, vectors, sum);
}

void sum_byte_vectors(std::span<const uint32_t> rows, const float* weights, const int8_t* vectors,
                      std::span<float, 64> sum) {
  HWY_DYNAMIC_DISPATCH(sum_byte_vectors)(rows, weights, vectors, sum);
}

void scale_byte_vectors(std::span<const uint32_t> rows, const float* scales, const int8_t* vectors, float* scaled) {
  HWY_DYNAMIC_DISPATCH(scale_byte_vectors)(rows, scales, vectors, scaled);
}

void squash(std::span<float> values) { HWY_DYNAMIC_DISPATCH(squash)(values); }

void to_halves(std::span<const float> values, uint16_t* halves) { HWY_DYNAMIC_DISPATCH(to_halves)(values, halves); }

void from_halves(std::span<const uint16_t> halves, std::span<const float> means, const float* scales, float* values) {
  HWY_DYNAMIC_DISPATCH(from_halves)(halves, means, scales, values);
}

}  // namespace dyad::kernels
#endif
