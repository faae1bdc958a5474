#include "experiments/resources.h"

#include "experiments/build_info.h"

namespace dyad {

std::filesystem::path resource_folder() {
  namespace fs = std::filesystem;
  const fs::path installed = fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/dyad";
  return exists(installed / "suites") ? installed : fs::path(build_info().source_folder) / "experiments";
}

}  // namespace dyad
