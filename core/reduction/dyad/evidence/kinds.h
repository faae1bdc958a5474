#pragma once

#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// The kinds of evidence that every `dyad` model uses.
EvidenceKinds all_evidence();
/// Those, and the kind that only a model with a taxonomy has.
EvidenceKinds evidence_with_taxonomy();
/// The same for any model. The kinds that it adds follow in the order of the arguments.
EvidenceKinds evidence_for(bool has_taxonomy, bool has_vectors, bool has_sets = false);

}  // namespace dyad
