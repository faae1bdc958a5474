#pragma once

#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// For rows with sets of labels: the share of the near rows that have a label, and how labels go together.
EvidenceKind set_evidence();

}  // namespace dyad
