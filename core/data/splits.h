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

/// Whether each row is among `most` drawn from its class. With one seed, a greater draw holds every smaller one.
std::vector<bool> draw_from_each_class(std::span<const uint32_t> labels, uint32_t class_count, size_t most,
                                       uint64_t seed);

/// The same for a share of all the rows, whatever their classes; at least one is drawn.
std::vector<bool> draw_share(size_t rows, double share, uint64_t seed);

}  // namespace dyad
