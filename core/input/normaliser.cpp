#include "core/input/normaliser.h"

#include <unicode/locid.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>

#include "core/base/strings.h"
#include "core/base/unicode.h"

namespace dyad {
namespace {

constexpr UChar32 last_ascii = 0x7f;

/// Letters that Unicode does not take apart, and what people type for them on a keyboard that lacks them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> plain_letters = {
    {{"ł", "l"}, {"ø", "o"}, {"đ", "d"}, {"ı", "i"}, {"œ", "oe"}, {"æ", "ae"}}};

icu::UnicodeString from_utf8(std::string_view text) {
  return icu::UnicodeString::fromUTF8({text.data(), static_cast<int32_t>(text.size())});
}

std::string lowered(std::string_view text) {
  std::string lower;
  return from_utf8(text).toLower(icu::Locale::getRoot()).toUTF8String(lower);
}

/// Every form comes to this, and ICU would take several times as long.
std::string normalised_ascii(std::string_view text) {
  std::string kept(text);
  for (char& letter : kept) letter = letter == 0 || is_blank(letter) ? ' ' : ascii_lower(letter);
  // One test, not two, so that a single space is no branch.
  const auto are_spaces = [](char first, char second) { return ((first ^ ' ') | (second ^ ' ')) == 0; };
  kept.erase(std::unique(kept.begin(), kept.end(), are_spaces), kept.end());
  return kept;
}

}  // namespace

std::string normalised(std::string_view text, Normalisation form) {
  if (is_ascii(text)) return normalised_ascii(trim(text));
  const std::string lower =
      form == Normalisation::fold ? in_form(trim(text), UnicodeForm::folded) : lowered(trim(text));
  const icu::UnicodeString all =
      from_utf8(form == Normalisation::ascii ? in_form(lower, UnicodeForm::plainly_decomposed) : lower);
  icu::UnicodeString kept;
  for (int32_t at = 0; at < all.length(); at = all.moveIndex32(at, 1)) {
    const UChar32 letter = all.char32At(at);
    if (form == Normalisation::ascii && letter > last_ascii) continue;
    // A NUL would end a term's spelling.
    const bool is_space = u_isUWhiteSpace(letter) || letter == 0;
    if (!is_space) kept.append(letter);
    if (is_space && kept[kept.length() - 1] != u' ') kept.append(u' ');
  }
  std::string result;
  return kept.toUTF8String(result);
}

std::string without_accents(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  const icu::UnicodeString all = from_utf8(in_form(text, UnicodeForm::decomposed));
  icu::UnicodeString kept;
  for (int32_t at = 0; at < all.length(); ++at) {
    if (ublock_getCode(all[at]) != UBLOCK_COMBINING_DIACRITICAL_MARKS) kept.append(all[at]);
  }
  std::string result;
  result = in_form(kept.toUTF8String(result), UnicodeForm::composed);
  for (const auto& [letter, plain] : plain_letters) result = replace_all(result, letter, plain);
  return result;
}

std::string letter_runs(std::string_view text) {
  const icu::UnicodeString all = from_utf8(text).append(u' ');
  std::string runs;
  int32_t begin = 0;
  for (int32_t at = 0; at < all.length(); at = all.moveIndex32(at, 1)) {
    const UChar32 letter = all.char32At(at);
    if (letter == u'_' || (U_GET_GC_MASK(letter) & (U_GC_L_MASK | U_GC_N_MASK)) != 0) continue;
    if (all.countChar32(begin, at - begin) >= 2) all.tempSubStringBetween(begin, at).toUTF8String(runs).push_back('\0');
    begin = all.moveIndex32(at, 1);
  }
  return runs;
}

}  // namespace dyad
