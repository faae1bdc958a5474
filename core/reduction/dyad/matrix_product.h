#pragma once

#include <cstddef>

namespace dyad::kernels {

/// The rows of a product are a multiple of this long: two of the widest SIMD vectors.
inline constexpr size_t product_step = 32;

/// A matrix with any strides, so that its transpose costs nothing.
struct Strided {
  const float* values;
  size_t rows;
  size_t columns;
  size_t row_stride;
  size_t column_stride;

  Strided transposed() const { return {values, columns, rows, column_stride, row_stride}; }
};

/// sums += left right, where the rows of `right` and `sums` are `width` long, a multiple of product_step.
void add_product(const Strided& left, const float* right, size_t width, float* sums);

}  // namespace dyad::kernels
