#pragma once

#include <cstddef>

namespace dyad::kernels {

/// A product is fastest if its rows are a multiple of this long: two of the widest SIMD vectors.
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

template <class Value>
struct Rows {
  Value* first;
  size_t stride;

  Value* operator[](size_t row) const { return first + row * stride; }
};

/// sums += left right, where the rows of `right` and `sums` are `width` long, a multiple of 16.
void add_product(const Strided& left, const float* right, size_t width, float* sums);

/// Each row of `product` becomes its factor times that of `left` times `right`. `width` is a multiple of 16.
void multiply(const Strided& left, Rows<const float> right, size_t width, const float* factors, Rows<float> product);

/// Writes the rows as columns. `width` is a multiple of 4, and the columns up to the next one get the last row again.
void turn_rows(Rows<const float> rows, size_t count, size_t width, Rows<float> columns);

}  // namespace dyad::kernels
