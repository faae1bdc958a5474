#include "core/reduction/dyad/matrix_product.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/matrix_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, product_step / 2>;

/// A tile of `height` rows by two vectors stays in registers while the inner dimension goes by.
template <size_t height>
HWY_INLINE void add_tile(const Strided& left, size_t first_row, const float* right, size_t width, float* sums) {
  const Floats tag;
  const size_t lanes = hn::Lanes(tag);
  hn::Vec<Floats> low[height];
  hn::Vec<Floats> high[height];
  for (size_t row = 0; row < height; ++row) {
    low[row] = hn::LoadU(tag, sums + row * width);
    high[row] = hn::LoadU(tag, sums + row * width + lanes);
  }
  const float* factors = left.values + first_row * left.row_stride;
  for (size_t inner = 0; inner < left.columns; ++inner, right += width) {
    for (size_t row = 0; row < height; ++row) {
      const auto factor = hn::Set(tag, factors[row * left.row_stride + inner * left.column_stride]);
      low[row] = hn::MulAdd(factor, hn::LoadU(tag, right), low[row]);
      high[row] = hn::MulAdd(factor, hn::LoadU(tag, right + lanes), high[row]);
    }
  }
  for (size_t row = 0; row < height; ++row) {
    hn::StoreU(low[row], tag, sums + row * width);
    hn::StoreU(high[row], tag, sums + row * width + lanes);
  }
}

void add_product(const Strided& left, const float* right, size_t width, float* sums) {
  for (size_t start = 0; start < width; start += 2 * hn::Lanes(Floats())) {
    size_t row = 0;
    for (; row + 6 <= left.rows && left.rows - row != 8; row += 6)
      add_tile<6>(left, row, right + start, width, sums + row * width + start);
    for (; row + 4 <= left.rows; row += 4) add_tile<4>(left, row, right + start, width, sums + row * width + start);
    for (; row + 2 <= left.rows; row += 2) add_tile<2>(left, row, right + start, width, sums + row * width + start);
    for (; row < left.rows; ++row) add_tile<1>(left, row, right + start, width, sums + row * width + start);
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad::kernels {

HWY_EXPORT(add_product);
void add_product(const Strided& left, const float* right, size_t width, float* sums) {
  HWY_DYNAMIC_DISPATCH(add_product)(left, right, width, sums);
}

}  // namespace dyad::kernels
#endif
