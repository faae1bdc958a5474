#include "core/input/normaliser.h"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

constexpr UChar32 last_ascii = 0x7f;

icu::UnicodeString from_utf8(std::string_view text) {
  return icu::UnicodeString::fromUTF8({text.data(), static_cast<int32_t>(text.size())});
}

icu::UnicodeString in_form(icu::UnicodeString text, Normalisation form) {
  if (form != Normalisation::fold) text.toLower(icu::Locale::getRoot());
  if (form == Normalisation::lower) return text;
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normaliser = form == Normalisation::fold ? icu::Normalizer2::getNFKCCasefoldInstance(status)
                                                                   : icu::Normalizer2::getNFKDInstance(status);
  if (U_SUCCESS(status)) text = normaliser->normalize(text, status);
  if (U_FAILURE(status)) fail("ICU cannot normalise the text: {}", u_errorName(status));
  return text;
}

}  // namespace

std::string normalised(std::string_view text, Normalisation form) {
  const icu::UnicodeString all = in_form(from_utf8(trim(text)), form);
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
