#include "core/index/ordering.h"

#include <algorithm>
#include <array>
#include <functional>

#include "core/index/kernels.h"

namespace dyad {
namespace {

/// Up to these sizes the quadratic kernels are the faster.
constexpr size_t few_values = 192;
constexpr size_t few_keys = 160;

}  // namespace

float nth_greatest(std::span<float> values, size_t count) {
  if (values.size() <= few_values) return kernels::nth_greatest(values, count);
  std::nth_element(values.data(), &values[count - 1], values.data() + values.size(), std::greater());
  return values[count - 1];
}

void sort_least(std::span<uint64_t> keys, size_t count) {
  if (keys.size() > std::max(few_keys, 2 * count)) {
    std::nth_element(keys.data(), &keys[count], keys.data() + keys.size());
    keys = keys.first(count);
  }
  if (keys.size() > few_keys) return std::sort(keys.begin(), keys.end());
  std::array<uint64_t, few_keys> unsorted;
  std::ranges::copy(keys, unsorted.begin());
  kernels::sort_few(std::span(unsorted).first(keys.size()), keys.data());
}

}  // namespace dyad
