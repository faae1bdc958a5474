#include "core/base/matrix_product.h"

#include <algorithm>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/base/matrix_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// What to do with a product: add it to the result or, if there are factors, scale its rows and store it.
template <bool has_factors, size_t step>
struct ProductJob {
  using Floats = hn::CappedTag<float, step / 2>;

  Strided left;
  Rows<const float> right;
  const float* factors;
  Rows<float> result;

  /// A tile of `height` rows by two vectors stays in registers while the inner dimension goes by.
  template <size_t height>
  HWY_INLINE void tile(size_t first, size_t column) const {
    const Floats tag;
    const size_t lanes = hn::Lanes(tag);
    hn::Vec<Floats> low[height];
    hn::Vec<Floats> high[height];
    for (size_t row = 0; row < height; ++row) {
      low[row] = has_factors ? hn::Zero(tag) : hn::LoadU(tag, result[first + row] + column);
      high[row] = has_factors ? hn::Zero(tag) : hn::LoadU(tag, result[first + row] + column + lanes);
    }
    const float* values = left.values + first * left.row_stride;
    const float* above = right.first + column;
    for (size_t inner = 0; inner < left.columns; ++inner, above += right.stride) {
      for (size_t row = 0; row < height; ++row) {
        const auto value = hn::Set(tag, values[row * left.row_stride + inner * left.column_stride]);
        low[row] = hn::MulAdd(value, hn::LoadU(tag, above), low[row]);
        high[row] = hn::MulAdd(value, hn::LoadU(tag, above + lanes), high[row]);
      }
    }
    for (size_t row = 0; row < height; ++row) {
      if constexpr (has_factors) {
        low[row] *= hn::Set(tag, factors[first + row]);
        high[row] *= hn::Set(tag, factors[first + row]);
      }
      hn::StoreU(low[row], tag, result[first + row] + column);
      hn::StoreU(high[row], tag, result[first + row] + column + lanes);
    }
  }

  HWY_INLINE void run(size_t width) const {
    for (size_t column = 0; column < width; column += 2 * hn::Lanes(Floats())) {
      size_t row = 0;
      for (; row + 6 <= left.rows && left.rows - row != 8; row += 6) tile<6>(row, column);
      for (; row + 4 <= left.rows; row += 4) tile<4>(row, column);
      for (; row + 2 <= left.rows; row += 2) tile<2>(row, column);
      for (; row < left.rows; ++row) tile<1>(row, column);
    }
  }
};

void add_product(const Strided& left, const float* right, size_t width, float* sums) {
  // There is nothing to add, and `sums` or `right` may be null, as in a model with no terms.
  if (left.rows == 0 || left.columns == 0) return;
  const size_t wide = width / product_step * product_step;
  ProductJob<false, product_step>{left, {right, width}, nullptr, {sums, width}}.run(wide);
  ProductJob<false, product_step / 2>{left, {right + wide, width}, nullptr, {sums + wide, width}}.run(width - wide);
}

void multiply(const Strided& left, Rows<const float> right, size_t width, const float* factors, Rows<float> product) {
  ProductJob<true, product_step / 2>{left, right, factors, product}.run(width);
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad::kernels {

HWY_EXPORT(add_product);
void add_product(const Strided& left, const float* right, size_t width, float* sums) {
  HWY_DYNAMIC_DISPATCH(add_product)(left, right, width, sums);
}

HWY_EXPORT(multiply);
void multiply(const Strided& left, Rows<const float> right, size_t width, const float* factors, Rows<float> product) {
  HWY_DYNAMIC_DISPATCH(multiply)(left, right, width, factors, product);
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

}  // namespace dyad::kernels
#endif
