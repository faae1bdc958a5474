#pragma once

#include "core/reduction/dyad/dyad_model.h"

namespace dyad {

DyadParts train_dyad(const TrainingJob& job);

}  // namespace dyad
