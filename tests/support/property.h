#pragma once

#include <cstdint>
#include <functional>

#include "core/base/random.h"

namespace dyad::testing {

/// Runs `property` on RapidCheck's seeds and sizes (0 to 100), and shrinks to the least size that fails.
void for_all(const std::function<bool(Random& random, uint32_t size)>& property);

}  // namespace dyad::testing
