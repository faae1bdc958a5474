#pragma once

#include "core/reduction/dyad/features/feature_group.h"

namespace dyad {

/// Whether the labels that a candidate goes with are likely too.
FeatureGroup company_group();

}  // namespace dyad
