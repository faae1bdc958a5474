#pragma once

#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// What the class statistics say of the terms that a document and a class share, and of those that they do not.
EvidenceKind term_evidence();

}  // namespace dyad
