#pragma once

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/storage/descriptor.h"

namespace dyad {

/// The largest vocabularies take a third of this.
inline constexpr size_t most_json_bytes = size_t{1} << 26;

/// What `read` makes of the JSON text. Any error of either, such as a missing key, is given the file's name.
template <class Read>
auto read_json(std::string_view text, const std::string& file, const Read& read) {
  try {
    if (text.size() > most_json_bytes) fail("it has over {} of JSON", format_bytes(most_json_bytes));
    return read(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception& error) {
    // The library's message begins with its own code in brackets.
    std::string_view message = error.what();
    take_until(message, ']');
    fail("{}: the file is damaged: {}", file, printable(trim(message).substr(0, 200)));
  } catch (const Error& error) {
    fail("{}: {}", file, error.what());
  }
}

/// Throws unless it is a whole number within the bounds.
inline size_t whole_number(const nlohmann::json& value, std::string_view name, size_t least, size_t most) {
  if (!value.is_number_unsigned() || value.get<size_t>() < least || value.get<size_t>() > most)
    fail("'{}' must be a whole number from {} to {}", name, least, most);
  return value.get<size_t>();
}

/// Null if the object lacks the key. Unlike json::value, it copies nothing, for a copy recurses as deep as the file
/// nests.
inline const nlohmann::json& member_of(const nlohmann::json& object, const char* key) {
  static const nlohmann::json none;
  return object.contains(key) ? object.at(key) : none;
}

}  // namespace dyad
