#pragma once

#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// Every kind of evidence that `dyad` uses.
EvidenceKinds all_evidence();

}  // namespace dyad
