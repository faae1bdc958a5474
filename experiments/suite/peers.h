#pragma once

#include <vector>

#include "experiments/suite/suite.h"

namespace dyad {

/// The other people's programs that a suite may name, from peers.toml in DYAD_PEERS or the resource folder.
std::vector<MethodSpec> load_peers();

}  // namespace dyad
