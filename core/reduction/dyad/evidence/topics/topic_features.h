#pragma once

#include "core/reduction/dyad/features/feature_group.h"

namespace dyad {

/// How near the document, and the terms of it that the class lacks, lie to the class in a TopicSpace.
FeatureGroup topics_group();

}  // namespace dyad
