#pragma once

#include <filesystem>
#include <string>

#include "experiments/json.h"

namespace dyad {

/// Writes the tables, the figures and report.html from folder/records alone, and returns the tables to print.
/// `changes` override what the records say of the TableSpec.
std::string write_report(const std::filesystem::path& folder, const Json& changes = Json::object());

}  // namespace dyad
