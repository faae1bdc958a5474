#pragma once

#include <map>
#include <span>

#include "dyad/class_info.h"

namespace dyad {

/// Turns what each class's parent cell holds into a code. `code_of_id` has the ids that the table gives beside its
/// codes, if any. A cell that is neither stays as it is.
void resolve_parents(std::span<ClassInfo> classes, std::map<std::string, std::string> code_of_id);

/// Gives each class the longest other code that its own begins with. No code is empty.
void derive_parents(std::span<ClassInfo> classes);

}  // namespace dyad
