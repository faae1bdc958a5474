#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dyad {

constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char ascii_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Without leading and trailing white space, no-break spaces included.
std::string_view trim(std::string_view text);

/// Removes from `text`, and returns, all before the first `separator`; the separator is dropped.
std::string_view take_until(std::string_view& text, char separator);

/// Removes from `text`, and returns, its first run of non-blank characters.
std::string_view take_token(std::string_view& text);
/// Where each of its tokens begins and ends, for a text of under 4 GiB.
void find_token_bounds(std::string_view text, std::vector<uint32_t>& bounds);

std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string ascii_lower(std::string_view text);

inline uint64_t count_lines(std::string_view text) { return std::ranges::count(text, '\n'); }

/// With each control character but the tab and the newline spelt out, as in "\u001b", for people to read.
std::string printable(std::string_view text);

/// In quotes, shortened and free of control characters, for a message.
std::string excerpt(std::string_view text);

/// The first few names as excerpts, and how many more of `noun` there are.
std::string list_excerpts(const std::vector<std::string>& names, std::string_view noun);

/// "1 row", "12,582 rows"; `plural` is needed only where it is not `noun` + "s".
std::string count_of(uint64_t count, std::string_view noun, std::string_view plural = {});

/// " (and 3 more lines)", or nothing for none.
std::string and_more(uint64_t count, std::string_view noun);

/// "0:07", "1:02:03".
std::string format_duration(double seconds);

/// A label or an id as one cell of a tab-separated line.
std::string tsv_cell(std::string_view text);

/// After an apostrophe if a spreadsheet would run it, and without that again.
std::string with_formula_guard(std::string_view text);
std::string_view without_formula_guard(std::string_view text);

/// Between double quotes, with its own doubled.
std::string in_quotes(std::string_view text);

/// The cell as CSV wants it: guarded, and in quotes if it needs them.
std::string quote_cell(std::string_view text);

/// "a.csv" and "a.CSV.gz".
bool named_as_csv(std::string_view path);

/// "122M", "40.3G", "330G": powers of 1024.
std::string format_bytes(uint64_t bytes);

/// The first of those that take the fewest edits. There is at least one.
const std::string& nearest_name(std::string_view name, const std::vector<std::string>& known);

/// "unknown <kind> '<name>'; did you mean ...", with all the known names.
std::string unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& known);

/// Whether the number is whole, and small enough for a double to hold its neighbours too.
bool is_exactly_whole(double number);

/// The number that the whole of `text` spells, if it does.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace dyad
