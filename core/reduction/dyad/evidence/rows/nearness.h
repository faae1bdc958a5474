#pragma once

#include "core/reduction/dyad/features/feature_group.h"

namespace dyad {

/// How near a candidate's own rows are. A centroid blurs a class whose rows are unlike each other.
FeatureGroup nearest_rows_group();

}  // namespace dyad
