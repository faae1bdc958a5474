#pragma once

#include "core/base/error.h"
#include "core/base/observer.h"
#include "experiments/data/dataset_spec.h"

namespace dyad {

/// Files that are absent and cannot be had. The message says what to put where.
class MissingData : public Error {
 public:
  using Error::Error;
};

bool is_present(const DatasetSpec& dataset);

/// Makes or downloads the files that are absent.
void obtain(const DatasetSpec& dataset, const Observer& observer);

/// The SHA-256 of each part. Throws if one differs from the catalogue's.
Settings checksums_of(const DatasetSpec& dataset);

}  // namespace dyad
