#include "core/reduction/dyad/features/transpose.h"

#include <array>
#include <cstring>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/features/transpose.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void transpose(const float* table, std::span<const size_t> rows, size_t columns, float* output) {
  // The most vectors that Highway interleaves.
  constexpr size_t height = 4;
  constexpr hn::CappedTag<float, widest_vector> tag;
  constexpr size_t lanes = hn::MaxLanes(tag);
  for (size_t column = 0; column < columns; column += lanes) {
    const float* first = table + column;
    for (size_t row = 0; row < rows.size(); row += height) {
      std::array<float, height * lanes> tile;
      hn::StoreInterleaved4(hn::LoadU(tag, first + rows[row]), hn::LoadU(tag, first + rows[row + 1]),
                            hn::LoadU(tag, first + rows[row + 2]), hn::LoadU(tag, first + rows[row + 3]), tag,
                            tile.data());
      for (size_t lane = 0; lane < lanes; ++lane)
        std::memcpy(output + (column + lane) * rows.size() + row, &tile[lane * height], height * sizeof(float));
    }
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad::kernels {

HWY_EXPORT(transpose);

void transpose(const float* table, std::span<const size_t> rows, size_t columns, float* output) {
  HWY_DYNAMIC_DISPATCH(transpose)(table, rows, columns, output);
}

}  // namespace dyad::kernels
#endif
