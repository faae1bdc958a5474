#pragma once

#include <functional>
#include <string>

#include "core/storage/descriptor.h"

namespace dyad {

/// Opens a file for appending, making it if need be, and keeps other callers out until it is closed. If one has it
/// now, this calls `on_waiting` and waits.
Descriptor open_locked(const std::string& path, const std::function<void()>& on_waiting);

/// The same turn-taking for a file that is to be replaced. It holds nothing if there is no such file yet.
Descriptor lock_if_present(const std::string& path, const std::function<void()>& on_waiting);

}  // namespace dyad
