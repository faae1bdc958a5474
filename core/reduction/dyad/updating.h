#pragma once

#include "core/reduction/dyad/dyad_parts.h"

namespace dyad {

/// Adds the new rows to the statistics. The network and the blend stay, for they depend on no class.
DyadParts update_dyad(const DyadParts& old, const UpdateJob& job);

}  // namespace dyad
