#pragma once

#include <filesystem>

#include "core/base/observer.h"
#include "core/data/synthetic.h"

namespace dyad {

/// Writes the training rows and the test rows as LIBSVM, making the folders that they need.
void write_synthetic(const Shape& shape, uint64_t seed, const std::filesystem::path& train,
                     const std::filesystem::path& test, const Observer& observer);

}  // namespace dyad
