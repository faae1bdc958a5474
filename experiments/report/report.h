#pragma once

#include <filesystem>
#include <string>

namespace dyad {

/// Writes table.md, table.csv and table.tex from folder/records alone, and returns the first.
std::string write_report(const std::filesystem::path& folder);

}  // namespace dyad
