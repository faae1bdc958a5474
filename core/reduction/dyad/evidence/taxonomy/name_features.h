#pragma once

#include "core/reduction/dyad/features/feature_group.h"

namespace dyad {

/// Its kind learns a NameStore.
FeatureGroup taxonomy_group();

}  // namespace dyad
