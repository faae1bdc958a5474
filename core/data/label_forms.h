#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/data/string_table.h"

namespace dyad {

/// The class that a file's label stands for: the one of `known` that it spells, in any Unicode form or behind the
/// apostrophe that quote_cell adds, or else its composed form. Where the label is a number, 1.0 is 1.
std::string usual_form(std::string_view label, const StringTable& known, bool is_number);

/// The labels of `known` that a spreadsheet or pandas would have turned into this one, by taking them for numbers: 0110
/// for 110, or 1.10 and 1.1 for 1.1.
std::vector<std::string> spellings_of_number(std::string_view label, const StringTable& known);

/// "7512" for "7512.0"; anything else as it is.
std::string without_zero_fraction(std::string_view label);

}  // namespace dyad
