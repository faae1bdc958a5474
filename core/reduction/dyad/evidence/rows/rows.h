#pragma once

#include "core/reduction/dyad/evidence/rows/row_store.h"

namespace dyad {

/// The training rows that are nearest to a document: their classes as candidates, and their likeness as features.
EvidenceKind row_evidence();

}  // namespace dyad
