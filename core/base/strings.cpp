#include "core/base/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <numeric>
#include <utility>

namespace dyad {
namespace {

constexpr std::string_view formula_starts = "=+-@";

constexpr auto blanks = [] {
  std::array<bool, 256> table{};
  for (size_t byte = 0; byte < table.size(); ++byte) table[byte] = is_blank(static_cast<char>(byte));
  return table;
}();

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> costs(to.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : from) {
    size_t diagonal = costs[0]++;
    for (size_t column = 1; column <= to.size(); ++column) {
      const size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
      diagonal = costs[column];
      costs[column] = std::min({replaced, costs[column] + 1, costs[column - 1] + 1});
    }
  }
  return costs.back();
}

/// Eight bytes at a time, for most tokens end within them, and where is a branch that the processor cannot foresee.
size_t first_blank(std::string_view text) {
  constexpr uint64_t each_byte = 0x0101010101010101;
  size_t at = 0;
  for (uint64_t bytes = 0; at + sizeof bytes <= text.size(); at += sizeof bytes) {
    std::memcpy(&bytes, &text[at], sizeof bytes);
    // The lowest bit is in the first byte that is no greater than a space.
    const uint64_t low = (bytes - each_byte * (' ' + 1)) & ~bytes & each_byte << (CHAR_BIT - 1);
    if (low == 0) continue;
    at += std::countr_zero(low) / CHAR_BIT;
    break;
  }
  while (at < text.size() && !is_blank(text[at])) ++at;
  return at;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : no_break_space.size());
  }
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_blank(text.back()) ? 1 : no_break_space.size());
  }
  return text;
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), head.size() + 1));
  return head;
}

std::string_view take_token(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  const std::string_view token = text.substr(0, first_blank(text));
  text.remove_prefix(token.size());
  return token;
}

void find_token_bounds(std::string_view text, std::vector<uint32_t>& bounds) {
  // The end of a token is a branch that the processor cannot foresee. Pieces keep the room that is needed small.
  constexpr size_t piece_bytes = 4096;
  std::array<uint32_t, piece_bytes> found;
  bounds.clear();
  bool was_blank = true;
  for (size_t first = 0; first < text.size(); first += piece_bytes) {
    size_t count = 0;
    for (size_t at = first; at < std::min(first + piece_bytes, text.size()); ++at) {
      const bool is_now_blank = blanks[static_cast<unsigned char>(text[at])];
      found[count] = static_cast<uint32_t>(at);
      count += static_cast<size_t>(std::exchange(was_blank, is_now_blank) != is_now_blank);
    }
    bounds.insert(bounds.end(), found.data(), found.data() + count);
  }
  if (!was_blank) bounds.push_back(text.size());
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) parts.emplace_back(take_until(text, separator));
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (size_t index = 0; index < parts.size(); ++index) joined.append(index == 0 ? "" : separator).append(parts[index]);
  return joined;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (size_t found = text.find(from); found != std::string_view::npos; found = text.find(from)) {
    replaced.append(text.substr(0, found)).append(to);
    text.remove_prefix(found + from.size());
  }
  return replaced.append(text);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = ascii_lower(c);
  return lower;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool is_upper_control = text[at] == '\xC2' && at + 1 < text.size() && (text[at + 1] & 0xE0) == 0x80;
    const auto code = static_cast<unsigned char>(text[is_upper_control ? ++at : at]);
    if (is_upper_control || code == 0x7f || (code < ' ' && code != '\t' && code != '\n')) {
      shown += fmt::format("\\u{:04x}", code);
    } else {
      shown += text[at];
    }
  }
  return shown;
}

std::string excerpt(std::string_view text) {
  size_t length = std::min<size_t>(text.size(), 60);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(shown, is_blank, ' ');
  return fmt::format("'{}{}'", printable(shown), length < text.size() ? "..." : "");
}

std::string list_excerpts(const std::vector<std::string>& names, std::string_view noun) {
  constexpr size_t most_shown = 40;
  std::vector<std::string> shown(std::min(names.size(), most_shown));
  std::transform(names.begin(), names.begin() + std::ssize(shown), shown.begin(), excerpt);
  return join(shown, ", ") + and_more(names.size() - shown.size(), noun);
}

std::string count_of(uint64_t count, std::string_view noun, std::string_view plural) {
  std::string digits = std::to_string(count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  if (count != 1 && !plural.empty()) return fmt::format("{} {}", digits, plural);
  return fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

std::string and_more(uint64_t count, std::string_view noun) {
  return count == 0 ? "" : fmt::format(" (and {})", count_of(count, fmt::format("more {}", noun)));
}

std::string format_bytes(uint64_t bytes) {
  constexpr std::string_view units = "BKMGTPE";
  auto size = static_cast<double>(bytes);
  size_t unit = 0;
  for (; size >= 1024; size /= 1024) ++unit;
  return fmt::format("{:.{}f}{}", size, size < 99.95 && unit > 0 ? 1 : 0, units[unit]);
}

const std::string& nearest_name(std::string_view name, const std::vector<std::string>& known) {
  const std::string wanted = ascii_lower(name);
  const auto distance = [&](const std::string& other) {
    const std::string lower = ascii_lower(other);
    const bool abbreviates = wanted.size() >= 3 && lower.find(wanted) != std::string::npos;
    return std::min(edit_distance(wanted, lower), abbreviates ? 1 : std::string::npos);
  };
  return *std::ranges::min_element(known, {}, distance);
}

std::string unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& known) {
  if (known.empty()) return fmt::format("unknown {} {}; there are none here", kind, excerpt(name));
  const std::string all = known.size() <= 40 ? fmt::format(" (known: {})", join(known, ", ")) : "";
  return fmt::format("unknown {} {}; did you mean '{}'?{}", kind, excerpt(name), nearest_name(name, known), all);
}

std::string format_duration(double seconds) {
  const auto whole = std::lround(seconds);
  if (whole >= 3600) return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string tsv_cell(std::string_view text) {
  if (text.find_first_of("\t\n\r") == std::string_view::npos) return std::string(text);
  return replace_all(replace_all(replace_all(text, "\t", "\\t"), "\n", "\\n"), "\r", "\\r");
}

bool named_as_csv(std::string_view path) {
  const std::filesystem::path name = ascii_lower(path);
  return name.extension() == ".csv" || name.stem().extension() == ".csv";
}

std::string with_formula_guard(std::string_view text) {
  const bool would_run = text.find_first_of(formula_starts) == 0 && !parse_number<double>(text);
  return std::string(would_run ? "'" : "").append(text);
}

std::string_view without_formula_guard(std::string_view text) {
  return text.substr(text.starts_with('\'') && text.find_first_of(formula_starts) == 1 ? 1 : 0);
}

std::string in_quotes(std::string_view text) { return fmt::format("\"{}\"", replace_all(text, "\"", "\"\"")); }

std::string quote_cell(std::string_view text) {
  std::string cell = with_formula_guard(text);
  return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : in_quotes(cell);
}

bool is_exactly_whole(double number) { return number == std::floor(number) && std::abs(number) < 0x1p53; }

}  // namespace dyad
