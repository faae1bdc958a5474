#pragma once

#include <string>
#include <string_view>

#include "core/workbook/cell_reader.h"

namespace dyad {

/// One sheet of an xlsx file: that with the name or the number from 1 that is `wanted`, or else the first that is
/// visible and not empty. An error does not yet name the file.
ReadSheet read_workbook(std::string_view bytes, const std::string& wanted, const WorkbookLimits& limits = {});

}  // namespace dyad
