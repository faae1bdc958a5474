#pragma once

#include <string>

namespace dyad {

/// A name that is safe in a path, and differs for names that differ.
std::string file_name_for(const std::string& name);

/// The file in a result folder that says where its suite is, for `dyad verify`. It is not published.
inline const std::string suite_pointer = ".suite";

}  // namespace dyad
