#include "core/base/unicode.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

#include <array>

#include "core/base/error.h"

namespace dyad {
namespace {

const icu::Normalizer2* normaliser_for(UnicodeForm form) {
  // ICU's own guard on their first use is one that the thread sanitizer cannot see.
  static const auto normalisers = [] {
    using icu::Normalizer2;
    UErrorCode status = U_ZERO_ERROR;
    const std::array all = {Normalizer2::getNFCInstance(status), Normalizer2::getNFDInstance(status),
                            Normalizer2::getNFKDInstance(status), Normalizer2::getNFKCCasefoldInstance(status)};
    if (U_FAILURE(status)) fail("ICU cannot load its Unicode forms: {}", u_errorName(status));
    return all;
  }();
  return normalisers[static_cast<size_t>(form)];
}

}  // namespace

std::string in_form(std::string_view text, UnicodeForm form) {
  // ICU's time is quadratic in a run of marks. No language needs a tenth as many.
  constexpr size_t most_marks = 300;
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normaliser = normaliser_for(form);
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  while (!text.empty() && U_SUCCESS(status)) {
    size_t end = text.size() <= most_marks ? text.size() : 0;
    for (size_t marks = 0; end < text.size() && marks < most_marks;) {
      UChar32 letter = 0;
      U8_NEXT_OR_FFFD(text.data(), end, text.size(), letter);
      marks = letter < 0x80 || normaliser->hasBoundaryBefore(letter) ? 0 : marks + 1;
    }
    normaliser->normalizeUTF8(0, {text.data(), static_cast<int32_t>(end)}, sink, nullptr, status);
    text.remove_prefix(end);
  }
  if (U_FAILURE(status)) fail("ICU cannot normalise the text: {}", u_errorName(status));
  return result;
}

std::u32string letters_of(std::string_view text) {
  std::u32string letters;
  for (size_t next = 0; next < text.size();) {
    UChar32 letter = 0;
    U8_NEXT_OR_FFFD(text.data(), next, text.size(), letter);
    letters += static_cast<char32_t>(letter);
  }
  return letters;
}

std::string utf8_of(std::u32string_view letters) {
  std::string text;
  const auto* first = reinterpret_cast<const UChar32*>(letters.data());
  return icu::UnicodeString::fromUTF32(first, static_cast<int32_t>(letters.size())).toUTF8String(text);
}

std::u32string lower_each(std::u32string_view letters) {
  std::u32string lower;
  for (const char32_t letter : letters) {
    lower += static_cast<char32_t>(u_tolower(static_cast<UChar32>(letter)));
    // The one letter that becomes two.
    if (letter == U'İ') lower += U'\u0307';
  }
  return lower;
}

bool is_ascii(std::string_view text) {
  unsigned char all = 0;
  for (const char c : text) all |= static_cast<unsigned char>(c);
  return all < 0x80;
}

bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<int32_t>(text.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

}  // namespace dyad
