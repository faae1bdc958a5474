#pragma once

#include "core/base/observer.h"
#include "experiments/data/dataset_spec.h"
#include "experiments/data/missing_data.h"

namespace dyad {

bool is_present(const DatasetSpec& dataset);

/// Makes or downloads the files that are absent.
void obtain(const DatasetSpec& dataset, const Observer& observer);

/// The SHA-256 of each part. Throws if one differs from the catalogue's.
Settings checksums_of(const DatasetSpec& dataset);

}  // namespace dyad
