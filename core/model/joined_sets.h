#pragma once

#include "core/model/seen_texts.h"

namespace dyad {

/// One row for each distinct set of terms, without weights. It has the labels that the equal rows were given at least
/// half as often as their commonest, and any whose class would else have no row. Rows are ordered by their labels and
/// then by hash, so neither the order of the given rows nor their repeats change them.
Batch joined_sets(const Batch& batch, std::span<const TextKey> keys, uint32_t class_count);

}  // namespace dyad
