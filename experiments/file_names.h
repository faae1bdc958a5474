#pragma once

#include <array>
#include <string>

namespace dyad {

/// A name that is safe in a path, and differs for names that differ.
std::string file_name_for(const std::string& name);

/// The file in a result folder that says where its suite is, for `dyad verify`. It is not published.
inline const std::string suite_pointer = ".suite";

/// What a run may write or remove in its result folder.
inline constexpr std::array result_names = {
    "table.md",     "table.tex",    "table.csv",   "published.md", "published.tex", "overview.md",
    "overview.tex", "overview.csv", "report.html", "records",      "selection",     "delivered",
    "superseded",   "answers",      "slurm",       "figures",      ".work"};

}  // namespace dyad
