#pragma once

#include <string>
#include <string_view>

// A workbook spells a character that XML cannot hold as in _x000D_.
namespace dyad {

std::string without_workbook_escapes(std::string_view text);
std::string with_workbook_escapes(std::string_view text);

}  // namespace dyad
