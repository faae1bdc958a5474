#pragma once

#include <filesystem>

namespace dyad {

/// The folder that holds suites/ and peers/: share/dyad beside an installed program, else the checkout's.
std::filesystem::path resource_folder();

}  // namespace dyad
