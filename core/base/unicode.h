#pragma once

#include <string>
#include <string_view>

namespace dyad {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Unicode's normalisation forms NFC, NFD, NFKD and NFKC_Casefold.
enum class UnicodeForm { composed, decomposed, plainly_decomposed, folded };

/// UTF-8 text in that form, in linear time: a run of hundreds of combining marks is put in order piece by piece.
std::string in_form(std::string_view text, UnicodeForm form);

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);

}  // namespace dyad
