#pragma once

#include "core/data/string_table.h"

// What a model keeps of its rows' texts, for people to read.
namespace dyad {

/// With one space between words, and cut between letters.
std::string beginning_of(std::string_view text);

/// Empty if no row has text.
StringTable table_of_shown(const std::vector<std::string>& texts);

}  // namespace dyad
