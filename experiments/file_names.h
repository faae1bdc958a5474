#pragma once

#include <string>

namespace dyad {

/// A name that is safe in a path, and differs for names that differ.
std::string file_name_for(const std::string& name);

}  // namespace dyad
