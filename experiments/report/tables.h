#pragma once

#include <string>
#include <vector>

#include "experiments/report/summary.h"

namespace dyad {

/// Aligned, so that it reads well in a terminal too.
std::string markdown_table(const std::vector<Summary>& summaries);

/// A tabular for the booktabs package, to \input inside a table of one's own.
std::string latex_table(const std::vector<Summary>& summaries);

/// Every figure and its deviation, unrounded; measures are fractions.
std::string csv_table(const std::vector<Summary>& summaries);

}  // namespace dyad
