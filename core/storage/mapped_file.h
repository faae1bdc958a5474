#pragma once

#include <string>

#include "core/base/array.h"

namespace dyad {

/// The bytes of a regular file, which stay on disk until they are read.
Array<char> map_file(const std::string& path);

}  // namespace dyad
