#pragma once

#include "core/base/observer.h"
#include "experiments/data/dataset_spec.h"

namespace dyad {

/// Makes a set's files from the multi-label train.txt in its archive. It drops
/// the row ids, keeps a sample of the classes if the entry asks for one, splits the lines in the entry's proportions,
/// and then writes each line once for each of its labels.
void make_from_lshtc(const DatasetSpec& dataset, const Observer& observer);

}  // namespace dyad
