#pragma once

#include "core/reduction/dyad/dyad_parts.h"

namespace dyad {

/// The kinds must outlive the result.
DyadParts train_dyad(const TrainingJob& job, EvidenceKinds kinds);

}  // namespace dyad
