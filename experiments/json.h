#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <variant>

#include "core/base/options.h"

namespace dyad {

/// Put it on the left of a comparison with a string: from version 3.11.3 on, the other order does not compile.
using Json = nlohmann::ordered_json;

template <class... Types>
Json json_of(const std::variant<Types...>& value) {
  return std::visit([](const auto& held) { return Json(held); }, value);
}

inline Json json_of(const Options& options) {
  Json object = Json::object();
  for (const auto& [name, value] : options.values()) object[name] = json_of(value);
  return object;
}

inline Settings settings_of(const Json& object) {
  Settings settings;
  for (const auto& item : object.items())
    settings[item.key()] = item.value().is_string() ? item.value().get<std::string>() : item.value().dump();
  return settings;
}

/// Ends in a newline. An indent of -1 gives one line.
inline std::string json_text(const Json& json, int indent = 2) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace dyad
