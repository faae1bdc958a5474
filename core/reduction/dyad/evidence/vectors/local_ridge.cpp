#include "core/reduction/dyad/evidence/vectors/local_ridge.h"

#include <algorithm>
#include <cmath>

#include "core/base/matrix_product.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

float kernel_of(float cosine) { return std::exp(tuning.vectors.kernel_sharpness * (std::min(cosine, 1.0F) - 1)); }

}  // namespace

void LocalRidge::fill_kernel(const ByteVectors& vectors, std::span<const Scored> near) {
  const size_t size = vectors.padded_size();
  stride_ = round_up(near.size(), kernels::product_step);
  rows_.assign(near.size() * size, 0);
  columns_.assign(size * stride_, 0);
  for (size_t row = 0; row < near.size(); ++row)
    vectors.add_to(near[row].label, 1 / vectors.length(near[row].label), std::span(rows_).subspan(row * size, size));
  kernels::turn_rows({rows_.data(), size}, near.size(), size, {columns_.data(), stride_});
  kernel_.assign(near.size() * stride_, 0);
  kernels::add_product({rows_.data(), near.size(), size, size, 1}, columns_.data(), stride_, kernel_.data());
  for (size_t row = 0; row < near.size(); ++row) {
    float* cells = &kernel_[row * stride_];
    std::transform(cells + row, cells + near.size(), cells + row, kernel_of);
    cells[row] += tuning.vectors.ridge;
  }
}

// The matrix is symmetric and positive, so elimination needs only its upper half, and no pivots.
std::span<const float> LocalRidge::weights(const ByteVectors& vectors, std::span<const Scored> near) {
  fill_kernel(vectors, near);
  const size_t count = near.size();
  weights_.resize(count);
  std::ranges::transform(near, weights_.begin(), kernel_of, &Scored::score);
  for (size_t pivot = 0; pivot < count; ++pivot) {
    const float* above = &kernel_[pivot * stride_];
    for (size_t row = pivot + 1; row < count; ++row) {
      const float factor = above[row] / above[pivot];
      float* cells = &kernel_[row * stride_];
      for (size_t at = row; at < count; ++at) cells[at] -= factor * above[at];
      weights_[row] -= factor * weights_[pivot];
    }
  }
  for (size_t row = count; row-- > 0;) {
    const float* cells = &kernel_[row * stride_];
    for (size_t at = row + 1; at < count; ++at) weights_[row] -= cells[at] * weights_[at];
    weights_[row] /= cells[row];
  }
  return weights_;
}

}  // namespace dyad
