#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace dyad {

/// Gives each line of a text file, without its ending. An Error that `visit` throws gets the file and
/// the line. A line may be as long as a row of data.
void for_each_line(const std::string& path, const std::function<void(std::string_view)>& visit);

/// With one space for each run of blanks, and none at the ends.
std::string collapse_blanks(std::string_view text);

}  // namespace dyad
