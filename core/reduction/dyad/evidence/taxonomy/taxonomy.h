#pragma once

#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// The feature that is the built-in scorer's opinion. A model that has it blends that in place of the centroid's
/// cosine.
inline constexpr const char* taxonomy_fit_name = "taxonomy_fit";

/// How a document matches a class's names, description and kin. It needs a job with a taxonomy, and the kind `rows`.
EvidenceKind taxonomy_evidence();

}  // namespace dyad
