#pragma once

#include <string>
#include <vector>

namespace dyad {

/// The hidden first argument that makes the dyad program train or predict for the harness.
inline const std::string worker_command = "__work";

/// Does what `dyad train` or `dyad predict` does, but one phase after another, so that each has its own time.
/// Takes train|predict METHOD text|libsvm DATA MODEL TIMINGS PREDICTIONS SEED THREADS VECTOR_CACHE [KEY=VALUE]... --
/// [KEY=VALUE]..., the method's options before the dashes and the term options after. Then -- TAXONOMY [KEY=VALUE]...
/// may follow, and DATA be empty.
void work(const std::vector<std::string>& words);

}  // namespace dyad
