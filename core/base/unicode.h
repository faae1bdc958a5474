#pragma once

#include <string>
#include <string_view>

namespace dyad {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Unicode's normalisation forms NFC, NFD, NFKD and NFKC_Casefold.
enum class UnicodeForm { composed, decomposed, plainly_decomposed, folded };

/// UTF-8 text in that form, in linear time: a run of hundreds of combining marks is put in order piece by piece.
std::string in_form(std::string_view text, UnicodeForm form);

/// Bytes that are no UTF-8 become U+FFFD.
std::u32string letters_of(std::string_view text);
std::string utf8_of(std::u32string_view letters);
/// Each letter in lower case, whatever stands beside it.
std::u32string lower_each(std::u32string_view letters);

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);

}  // namespace dyad
