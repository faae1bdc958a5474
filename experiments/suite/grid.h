#pragma once

#include <vector>

#include "experiments/suite/suite.h"

namespace dyad {

/// The key by which a grid chooses among the suite's named sets of term options.
inline const std::string terms_key = "terms";

/// The tables of a grid or a sweep: itself, or those that it lists.
std::vector<const TomlNode*> grid_tables(const TomlNode& grid);

/// Every combination of each table's values, in the order written. `fixed` are the method's fixed options.
std::vector<Settings> parse_grid(const TomlNode& grid, const MethodSpec& method, const Settings& fixed);

/// The method once for each value of each option of its `sweep`, or else just once.
std::vector<MethodSpec> swept(const MethodSpec& method, const TomlNode* sweep);

}  // namespace dyad
