#pragma once

#include "core/base/observer.h"
#include "experiments/data/dataset_spec.h"

namespace dyad {

/// Fetches file.url over HTTP or HTTPS, trying again after a passing fault. What has come is kept as <path>.part, and
/// a later try or run goes on from there. The file appears only if it is whole, is no web page, and has the right
/// checksum.
void download(const DataFile& file, const Observer& observer);

}  // namespace dyad
