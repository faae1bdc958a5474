// Highway includes this once for each instruction set.
#if defined(DYAD_FAST_LOG_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DYAD_FAST_LOG_INL_H
#undef DYAD_FAST_LOG_INL_H
#else
#define DYAD_FAST_LOG_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Lanes = hn::Vec<Floats>;

HWY_INLINE Lanes all(float value) { return hn::Set(Floats(), value); }

/// ln(1 + z) for z >= 0, to 3e-6, and exactly 0 at 0. It takes a third of the work of Highway's.
HWY_INLINE Lanes log1p(Lanes z) {
  const hn::RebindToSigned<Floats> integers;
  // 1 + z = 2^exponent (1 + rest), with the rest within a third of 0.
  const auto bits = hn::BitCast(integers, z + all(1));
  const auto exponent = hn::ShiftRight<23>(bits - hn::Set(integers, 0x3f2aaaab));
  const Lanes rest = hn::BitCast(Floats(), bits - hn::ShiftLeft<23>(exponent)) - all(1);
  Lanes series = all(-0.19713911F);
  for (const float factor : {0.22650379F, -0.24794038F, 0.33226577F, -0.50003895F, 1.0F})
    series = hn::MulAdd(series, rest, all(factor));
  return hn::MulAdd(hn::ConvertTo(Floats(), exponent), all(0.69314718F), series * rest);
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
