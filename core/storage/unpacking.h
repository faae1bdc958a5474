#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace dyad {

/// Fills the start of a buffer, waiting only until there are some bytes, and returns how many; 0 means the end.
using ReadSome = std::function<size_t(char* buffer, size_t size)>;

/// Whether these first bytes are those of gzip, bzip2, xz or zstd.
bool is_packed(std::string_view head);

/// What `packed`, which begins with `head`, holds. Reading throws, with `name`, if it is damaged or cut short.
ReadSome unpacked(std::string_view head, ReadSome packed, const std::string& name);

}  // namespace dyad
