#pragma once

#include <string>

#include "cli/table_output.h"

namespace dyad::cli {

/// The bytes of an xlsx file. `path` is for errors, as where the table is more than a sheet can hold.
std::string workbook_of(const OutputTable& table, const std::string& path);

}  // namespace dyad::cli
