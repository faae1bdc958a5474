#include "core/workbook/escapes.h"

#include <fmt/core.h>
#include <unicode/unistr.h>

#include <charconv>
#include <optional>

#include "core/base/strings.h"

namespace dyad {
namespace {

constexpr size_t escape_length = 7;

/// The UTF-16 unit of the escape that `text` begins with.
std::optional<char16_t> escaped_unit(std::string_view text) {
  if (text.size() < escape_length || !text.starts_with("_x") || text[escape_length - 1] != '_') return std::nullopt;
  uint16_t unit = 0;
  const char* end = &text[escape_length - 1];
  return std::from_chars(&text[2], end, unit, 16).ptr == end ? std::optional<char16_t>(unit) : std::nullopt;
}

}  // namespace

std::string without_workbook_escapes(std::string_view text) {
  std::string plain;
  for (size_t at = text.find("_x"); at != text.npos; at = text.find("_x")) {
    plain += text.substr(0, at);
    text.remove_prefix(at);
    // Two in a row may be one character.
    icu::UnicodeString units;
    for (; const auto unit = escaped_unit(text); text.remove_prefix(escape_length)) units.append(*unit);
    units.toUTF8String(plain);
    if (units.length() > 0) continue;
    plain += '_';
    text.remove_prefix(1);
  }
  return plain.append(text);
}

std::string with_workbook_escapes(std::string_view text) {
  std::string escaped;
  for (; !text.empty(); text.remove_prefix(1)) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const bool is_control = byte < ' ' && byte != '\t' && byte != '\n';
    // The next character's own escape could close what this one opens.
    const bool may_open_escape =
        byte == '_' && escaped_unit(std::string(text.substr(0, escape_length - 1)).append("_"));
    if (is_control || may_open_escape) {
      escaped += fmt::format("_x{:04X}_", byte);
    } else {
      escaped += text[0];
    }
  }
  return replace_all(replace_all(escaped, "\uFFFE", "_xFFFE_"), "\uFFFF", "_xFFFF_");
}

}  // namespace dyad
