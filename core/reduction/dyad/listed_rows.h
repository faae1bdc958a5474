#pragma once

#include "core/input/corpus.h"
#include "core/reduction/dyad/variants.h"

namespace dyad {

inline bool has_taxonomy(const TrainingJob& job) { return has_text(job) && job.schema->classes.size() > 0; }

/// The training rows that people coded, ascending: all but those that are a name of their class in the taxonomy.
/// Only they are like the rows to come, so only they are left out or held out.
std::vector<uint32_t> coded_rows(const TrainingJob& job);

}  // namespace dyad
