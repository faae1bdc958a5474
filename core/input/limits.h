#pragma once

#include <cstddef>
#include <cstdint>

// Far above real use. They make a damaged or hostile file fail early, not when memory runs out.
namespace dyad::limits {

/// A row with several labels counts once for each.
inline constexpr size_t row_bytes = size_t{64} << 20;
/// Where a quote may be text, how far its closing quote is sought.
inline constexpr size_t doubtful_cell_bytes = row_bytes / 4;
inline constexpr size_t row_terms = 1'000'000;
inline constexpr size_t row_labels = 10'000;
inline constexpr size_t classes = 5'000'000;
inline constexpr size_t nesting = 64;
inline constexpr size_t packings = 4;

/// A file's head ends after so many lines that are not blank, or with the line that reaches so many bytes.
inline constexpr size_t head_lines = 100;
inline constexpr size_t head_bytes = size_t{1} << 18;
inline constexpr size_t header_line = 20;

/// What so many compressed bytes may grow to.
constexpr uint64_t decompressed_bytes(uint64_t compressed) { return (uint64_t{64} << 20) + 500 * compressed; }

}  // namespace dyad::limits
