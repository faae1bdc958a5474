#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// Selection and sorting that are quick on the short lists that a search makes.
namespace dyad {

/// The `count`-th greatest of the values, whose size is padded and none of which is NaN. It may reorder them.
float nth_greatest(std::span<float> values, size_t count);

/// Puts the `count` least of the keys, which are distinct, first and in order.
void sort_least(std::span<uint64_t> keys, size_t count);

}  // namespace dyad
