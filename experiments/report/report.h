#pragma once

#include <filesystem>
#include <string>

namespace dyad {

/// Writes the tables, the figures and report.html from folder/records alone, and returns table.md.
std::string write_report(const std::filesystem::path& folder);

}  // namespace dyad
