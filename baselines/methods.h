#pragma once

#include <span>
#include <string_view>

#include "core/model/model.h"

namespace dyad {

inline constexpr std::string_view default_method = "dyad";

/// Every method that the program, the harness and the contract test know.
std::span<const Method> all_methods();

}  // namespace dyad
