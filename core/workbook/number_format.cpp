#include "core/workbook/number_format.h"

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <map>
#include <utility>

#include "core/base/strings.h"

namespace dyad {
namespace {

/// Excel's own limit.
constexpr size_t longest_code = 255;
constexpr int64_t seconds_a_day = 86'400;
/// The day after 9999-12-31.
constexpr double end_of_calendar = 2'958'466;

bool is_place(char c) { return c == '0' || c == '#' || c == '?'; }

/// Spreadsheets keep 15 digits, so that 0.1 + 0.2 is 0.3.
std::string general(double number) {
  if (number == 0) return "0";
  return is_exactly_whole(number) ? fmt::format("{:.0f}", number) : fmt::format("{:.15g}", number);
}

/// What a place shows where the number has no digit for it.
std::string_view filler_of(char place) { return place == '0' ? "0" : ""; }

std::string_view take_character(std::string_view& code) {
  size_t length = std::min<size_t>(1, code.size());
  while (length < code.size() && (code[length] & 0xC0) == 0x80) ++length;
  return std::exchange(code, code.substr(length)).substr(0, length);
}

}  // namespace

void NumberFormat::Section::add_bracket(std::string_view content) {
  if (content.starts_with('$')) {
    // A currency's sign, and then a locale.
    pieces.push_back({.text = std::string(content.substr(1, content.find('-') - 1))});
  } else if (content.find_first_of("<>=") == 0) {
    comparison = content.substr(0, content.find_first_not_of("<>="));
    bound = parse_number<double>(content.substr(comparison.size())).value_or(0);
  } else if (!content.empty() && content.find_first_not_of("hHmMsS") == content.npos) {
    is_duration = has_time = true;
  }
}

void NumberFormat::Section::take_piece(std::string_view& code) {
  for (const std::string_view word : {"general", "@", "am/pm", "a/p"}) {
    if (ascii_lower(code.substr(0, word.size())) != word) continue;
    code.remove_prefix(word.size());
    if (word[0] != 'a') pieces.push_back({'G'});
    return;
  }
  const std::string_view character = take_character(code);
  const char mark = ascii_lower(character[0]);
  const bool follows_place = !pieces.empty() && is_place(pieces.back().place);
  if (mark == '"') {
    pieces.push_back({.text = std::string(take_until(code, '"'))});
  } else if (mark == '\\') {
    pieces.push_back({.text = std::string(take_character(code))});
  } else if (mark == '_' || mark == '*') {
    // These pad the cell.
    take_character(code);
  } else if (mark == '[') {
    add_bracket(take_until(code, ']'));
  } else if (is_place(mark) || (mark == '.' && std::ranges::count(pieces, '.', &Piece::place) == 0)) {
    pieces.push_back({mark});
  } else if (mark == ',' && follows_place) {
    const bool is_last = code.empty() || !is_place(code[0]);
    groups_thousands = groups_thousands || !is_last;
    power_of_ten -= is_last ? 3 : 0;
  } else {
    power_of_ten += mark == '%' ? 2 : 0;
    has_time = has_time || mark == 'h' || mark == 's';
    // The letter m is a month, or next to hours or seconds a minute.
    has_date =
        has_date || mark == 'y' || mark == 'd' || (mark == 'm' && !has_time && code.find_first_of("sS") == code.npos);
    is_general = is_general || (follows_place && (mark == 'e' || (mark == '/' && pieces.back().place != '0')));
    pieces.push_back({.text = std::string(character)});
  }
}

bool NumberFormat::Section::suits(double number) const {
  const char sign = number < bound ? '<' : (number > bound ? '>' : '=');
  return comparison.empty() || comparison.find(sign) != std::string::npos;
}

std::string NumberFormat::Section::show_moment(double days, bool keeps_all) const {
  using namespace std::chrono;
  const int64_t all_seconds = std::llround(days * seconds_a_day);
  const int64_t of_clock = is_duration || (keeps_all && !has_date) ? all_seconds : all_seconds % seconds_a_day;
  std::string time = fmt::format("{:02}:{:02}:{:02}", of_clock / 3600, of_clock / 60 % 60, of_clock % 60);
  if (!has_date) return time;
  // Spreadsheets count a 29 February 1900 as day 60.
  const int64_t day = all_seconds / seconds_a_day;
  const year_month_day date = sys_days(1899y / 12 / (day < 60 ? 31 : 30)) + std::chrono::days(day);
  const bool shows_time = has_time || (keeps_all && of_clock > 0);
  return fmt::format("{:04}-{:02}-{:02}{}{}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()), shows_time ? " " : "", shows_time ? time : "");
}

std::string NumberFormat::Section::show_digits(double size, bool keeps_all) const {
  const auto holds_digit = [](const Piece& piece) { return is_place(piece.place); };
  const auto point = std::ranges::find(pieces, '.', &Piece::place);
  const auto decimals = static_cast<int>(std::count_if(point, pieces.end(), holds_digit));
  // Through its 15 digits, so that 2.675 is rounded up.
  const double exact = parse_number<double>(general(size * std::pow(10, power_of_ten + decimals))).value_or(0);
  const double scaled = std::round(exact);
  const bool is_general_within = std::ranges::count(pieces, 'G', &Piece::place) > 0;
  if (!is_exactly_whole(scaled) || (keeps_all && scaled != exact && !is_general_within)) return "";
  std::string digits = fmt::format("{:0{}.0f}", scaled, decimals + 1);
  if (digits[0] == '0') digits.erase(0, 1);
  const auto first_place = std::min(std::ranges::find_if(pieces, holds_digit), point);

  // From right to left; the first place takes all the digits that are left.
  std::vector<std::string> shown;
  bool is_trailing_zero = true;
  size_t whole_digits = 0;
  const auto put_whole = [&](std::string_view digit) {
    if (groups_thousands && !digit.empty() && whole_digits++ % 3 == 0 && whole_digits > 1) shown.emplace_back(",");
    shown.emplace_back(digit);
  };
  const auto take_digit = [&] {
    std::string digit(1, digits.back());
    digits.pop_back();
    return digit;
  };
  for (auto piece = pieces.end(); piece != pieces.begin();) {
    --piece;
    if (!holds_digit(*piece)) {
      shown.emplace_back(piece->place == 'G' ? general(size) : (piece == point ? "." : piece->text));
    } else if (piece > point) {
      const std::string digit = take_digit();
      is_trailing_zero = is_trailing_zero && digit == "0" && piece->place != '0';
      if (!is_trailing_zero) shown.emplace_back(digit);
    } else {
      put_whole(digits.empty() ? filler_of(piece->place) : take_digit());
    }
    while (piece == first_place && !digits.empty()) put_whole(take_digit());
  }
  std::ranges::reverse(shown);
  return join(shown, "");
}

NumberFormat::NumberFormat(std::string_view code) : sections_(1) {
  if (code.empty() || code.size() > longest_code) code = "General";
  while (!code.empty()) {
    if (code[0] == ';') {
      sections_.emplace_back();
      code.remove_prefix(1);
    } else {
      sections_.back().take_piece(code);
    }
  }
  // As where General is spelt in another language.
  Section& first = sections_[0];
  const bool has_place = std::ranges::any_of(first.pieces, [](const Piece& piece) { return piece.place != 0; });
  if (sections_.size() == 1 && !has_place && !first.has_date && !first.has_time) first.is_general = true;
}

std::string NumberFormat::spell(double number, bool keeps_all) const {
  // Without conditions, the sections are for numbers above zero, below zero, and zero.
  const size_t by_sign = number < 0 ? 1 : (number == 0 ? 2 : 0);
  auto section = sections_.begin() + static_cast<ptrdiff_t>(by_sign < sections_.size() ? by_sign : 0);
  bool shows_sign = number < 0 && section == sections_.begin();
  if (!sections_[0].comparison.empty()) {
    section = std::ranges::find_if(sections_, [&](const Section& each) { return each.suits(number); });
    shows_sign = number < 0;
  }
  if (section == sections_.end() || section->is_general) return general(number);
  if (section->has_date || section->has_time)
    return number >= 0 && number < end_of_calendar ? section->show_moment(number, keeps_all) : general(number);
  const std::string shown = section->show_digits(std::abs(number), keeps_all);
  // As where only the colour red says that it is negative.
  if (keeps_all && number < 0 && !shows_sign && shown.find_first_of("-(") == shown.npos) return general(number);
  // A format may hide a number, which must not be lost.
  return shown.empty() ? general(number) : std::string(shows_sign ? "-" : "").append(shown);
}

std::string_view built_in_format(uint32_t number) {
  static const std::map<uint32_t, std::string_view> codes = {{1, "0"},
                                                             {2, "0.00"},
                                                             {3, "#,##0"},
                                                             {4, "#,##0.00"},
                                                             {9, "0%"},
                                                             {10, "0.00%"},
                                                             {11, "0.00E+00"},
                                                             {12, "# ?/?"},
                                                             {13, "# ?\?/??"},
                                                             {15, "d-mmm-yy"},
                                                             {16, "d-mmm"},
                                                             {17, "mmm-yy"},
                                                             {18, "h:mm AM/PM"},
                                                             {19, "h:mm:ss AM/PM"},
                                                             {20, "h:mm"},
                                                             {21, "h:mm:ss"},
                                                             {22, "yyyy-mm-dd h:mm"},
                                                             {37, "#,##0;(#,##0)"},
                                                             {38, "#,##0;[Red](#,##0)"},
                                                             {39, "#,##0.00;(#,##0.00)"},
                                                             {40, "#,##0.00;[Red](#,##0.00)"},
                                                             {45, "mm:ss"},
                                                             {46, "[h]:mm:ss"},
                                                             {47, "mm:ss.0"},
                                                             {48, "##0.0E+0"},
                                                             {49, "@"}};
  // These look as the reader's country has it; the later ones are East Asian.
  if (number == 14 || (number >= 27 && number <= 31) || number == 36 || (number >= 50 && number <= 58))
    return "yyyy-mm-dd";
  const auto found = codes.find(number);
  return found == codes.end() ? "General" : found->second;
}

}  // namespace dyad
