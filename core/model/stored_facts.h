#pragma once

#include "core/model/model.h"

namespace dyad {

/// Keeps what only training knows, such as a solver's objective, for `dyad info`.
void save_facts(ModelWriter& writer, const Facts& facts);
Facts load_facts(const ModelReader& reader);

}  // namespace dyad
