#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/input/layout.h"

namespace dyad {

/// The part of detect_layout that finds a delimiter, a header and columns. Nothing if the lines are no kind of table.
std::optional<Layout> table_layout(std::string_view head, const std::string& file, const ReadRequest& request);

}  // namespace dyad
