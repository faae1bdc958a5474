#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace dyad {

struct JsonField {
  std::string name;
  /// None for null or NaN, and several for a list. A number is spelt as it was written.
  std::vector<std::string> values = {};
  /// It holds an object, or lists in a list, so its values mean nothing.
  bool is_nested = false;
  /// It holds a number, and not its spelling in quotes.
  bool has_number = false;
};

/// The fields of one line of JSON Lines. Throws, naming the place, unless the line is one object.
std::vector<JsonField> parse_json_row(std::string_view text, const std::string& file, uint64_t line);

}  // namespace dyad
