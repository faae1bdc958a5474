#pragma once

#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// Every kind of evidence that `dyad` uses.
EvidenceKinds all_evidence();
/// Those, and the kind that only a model with a taxonomy has.
EvidenceKinds evidence_with_taxonomy();

}  // namespace dyad
