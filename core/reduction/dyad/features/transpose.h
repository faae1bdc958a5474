#pragma once

#include <cstddef>
#include <span>

namespace dyad::kernels {

/// The widest SIMD vector, in floats.
inline constexpr size_t widest_vector = 16;

/// Writes the first `columns` columns of some rows of a table, one after the other. `rows` has their starts, and a size
/// that is a multiple of 4. They and `output` have room for `columns` rounded up to the widest vector.
void transpose(const float* table, std::span<const size_t> rows, size_t columns, float* output);

}  // namespace dyad::kernels
