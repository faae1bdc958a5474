#pragma once

#include "core/base/observer.h"
#include "experiments/data/dataset_spec.h"

namespace dyad {

/// Makes a set's files, from a package or from its originals, which must be there. Nothing is written unless every
/// file has the catalogue's checksum.
void follow_recipe(const DatasetSpec& dataset, const Observer& observer);

}  // namespace dyad
