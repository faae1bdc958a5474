#pragma once

#include "core/reduction/dyad/dyad_model.h"

namespace dyad {

DyadParts train_dyad(const TrainingJob& job);

/// Whether leaving a row out would mark its class by its size. If every class has five rows, the true class is
/// always the one with four, and a network learns that and nothing else.
bool sizes_betray_the_class(const ClassMembers& members);

}  // namespace dyad
