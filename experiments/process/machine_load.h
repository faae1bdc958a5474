#pragma once

namespace dyad {

/// The CPU time that everything on this machine has used so far; 0 where the system does not say.
double machine_cpu_seconds();

}  // namespace dyad
