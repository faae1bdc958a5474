#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/input/layout.h"

namespace dyad {

/// Looks in the first lines for a header that names the columns that the request needs.
std::optional<Layout> find_header(std::string_view head, const std::string& file, const ReadRequest& request);

/// Finds the label, the text and the id among the layout's columns. A doubt is an error that lists them.
Layout with_parts(Layout layout, size_t line, const std::string& file, const ReadRequest& request);

/// Throws an error that lists the columns of the likeliest header.
[[noreturn]] void fail_to_find_header(std::string_view head, const std::string& file, const ReadRequest& request);

bool named_as_csv(std::string_view path);

}  // namespace dyad
