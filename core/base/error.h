#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "dyad/exceptions.h"

namespace dyad {

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void fail_at(std::string_view file, uint64_t line, fmt::format_string<Args...> format, Args&&... args) {
  fail("{}: line {}: {}", file, line, fmt::format(format, std::forward<Args>(args)...));
}

/// Throws "cannot <action> <path>: <what errno says>".
[[noreturn]] void fail_system(std::string_view action, std::string_view path);

}  // namespace dyad
