#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace dyad {

/// The least memory limit of this process's control group and those above it, as the files below `root` say.
uint64_t control_group_limit(const std::filesystem::path& root);

/// The bytes that training may plan to use: the least of this machine's memory, its control group's limit and the
/// environment variable DYAD_MEMORY_LIMIT.
uint64_t memory_limit();

/// Throws TooLargeError if `bytes` is over the limit. It is a double so that a product of sizes cannot overflow.
void require_memory(double bytes, std::string_view work, std::string_view advice);

/// After many small blocks were freed, which the allocator would keep while large ones are taken from the system.
void return_freed_memory();

/// Reads "512M", "2 GiB" or a plain number of bytes; the units are powers of 1024.
uint64_t parse_bytes(std::string_view text);

}  // namespace dyad
