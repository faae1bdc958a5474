#pragma once

#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// The kinds of evidence that every `dyad` model uses.
EvidenceKinds all_evidence();
/// Those, and the kind that only a model with a taxonomy has.
EvidenceKinds evidence_with_taxonomy();
/// The same for any model. The kind for dense vectors comes last.
EvidenceKinds evidence_for(bool has_taxonomy, bool has_vectors);

}  // namespace dyad
