#pragma once

#include <string>

#include "core/base/observer.h"

namespace dyad {

/// Runs every method of a suite on every data set, and returns the table that it also writes.
std::string run_suite(const std::string& path, const std::string& out, const Observer& observer);

}  // namespace dyad
