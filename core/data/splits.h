#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace dyad {

/// Each row's fold, below `folds`. Every class is spread over the folds as evenly as it can be.
std::vector<uint32_t> stratified_folds(std::span<const uint32_t> labels, uint32_t class_count, uint32_t folds,
                                       uint64_t seed);

/// Whether each row is held out. Every class gives its share, rounded at random, but keeps a row for training.
std::vector<bool> stratified_holdout(std::span<const uint32_t> labels, uint32_t class_count, double share,
                                     uint64_t seed);

}  // namespace dyad
