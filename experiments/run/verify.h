#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "core/base/observer.h"

namespace dyad {

struct Verification {
  size_t same = 0;
  size_t different = 0;
  /// Results whose data or program is not here.
  size_t unchecked = 0;
};

/// Runs every successful test result of a folder again, and tells `report` each figure that differs. Times, memory
/// and model size are not compared, for they change with the machine or the model format. `suite` finds the data and
/// the programs that are not built in; if it is empty, the suite that last ran in the folder does.
Verification verify_results(const std::filesystem::path& folder, std::string suite,
                            const std::filesystem::path& dyad_program, const Observer& observer,
                            const std::function<void(const std::string&)>& report);

}  // namespace dyad
