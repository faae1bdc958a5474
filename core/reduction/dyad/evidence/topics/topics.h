#pragma once

#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// Closeness in a latent semantic space.
EvidenceKind topic_evidence();

}  // namespace dyad
