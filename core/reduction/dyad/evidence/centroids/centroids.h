#pragma once

#include "core/index/class_blocks.h"
#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// Proposes the classes whose centroids are nearest.
EvidenceKind centroid_evidence();

/// The index that it searches: centroids that are flattened, and lean a little to large classes.
ClassIndex shortlist_index(const Weighting& weighting, const ClassStatistics& statistics, float search_error);
/// The same, packed.
ClassIndex packed_index(const Weighting& weighting, const ClassBlocks& blocks, float search_error);

}  // namespace dyad
