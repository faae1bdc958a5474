#include "core/encoder/word_piece.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <locale>

#include "core/base/unicode.h"

namespace dyad {
namespace {

/// The tokeniser that the models are used with knows the categories of this version of Unicode.
constexpr int known_unicode = 8;

constexpr std::array<std::pair<char32_t, char32_t>, 7> ideographs = {{{0x3400, 0x4DBF},
                                                                      {0x4E00, 0x9FFF},
                                                                      {0xF900, 0xFAFF},
                                                                      {0x20000, 0x2A6DF},
                                                                      {0x2A700, 0x2B81F},
                                                                      {0x2B920, 0x2CEAF},
                                                                      {0x2F800, 0x2FA1F}}};

/// The letters whose category has changed since, with the one that they had.
constexpr std::array<std::pair<char32_t, uint32_t>, 6> former_categories = {{{0x166D, U_GC_PO_MASK},
                                                                             {0x1734, U_GC_MN_MASK},
                                                                             {0x1885, U_GC_LO_MASK},
                                                                             {0x1886, U_GC_LO_MASK},
                                                                             {0xA9BD, U_GC_MC_MASK},
                                                                             {0x111C9, U_GC_PO_MASK}}};

bool is_in(char32_t letter, uint32_t categories) {
  for (const auto& [changed, category] : former_categories) {
    if (letter == changed) return (category & categories) != 0;
  }
  if ((U_GET_GC_MASK(letter) & categories) == 0) return false;
  UVersionInfo age;
  u_charAge(static_cast<UChar32>(letter), age);
  return age[0] <= known_unicode;
}

bool is_space(char32_t letter) { return u_isUWhiteSpace(static_cast<UChar32>(letter)) != 0; }

bool is_control(char32_t letter) {
  if (letter == '\t' || letter == '\n' || letter == '\r') return false;
  return letter == U'\uFFFD' || is_in(letter, U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK);
}

bool is_ideograph(char32_t letter) {
  return std::ranges::any_of(ideographs,
                             [&](const auto& range) { return letter >= range.first && letter <= range.second; });
}

bool is_punctuation(char32_t letter) {
  return letter < 0x80 ? std::ispunct(static_cast<char>(letter), std::locale::classic()) : is_in(letter, U_GC_P_MASK);
}

}  // namespace

std::u32string WordPiece::normalise(std::string_view run) const {
  std::u32string letters;
  for (const char32_t letter : letters_of(run)) {
    if (rules_.drops_controls && is_control(letter)) continue;
    if (rules_.parts_ideographs && is_ideograph(letter)) {
      letters.append({U' ', letter, U' '});
    } else {
      letters += letter;
    }
  }
  if (rules_.drops_accents && !is_ascii(run)) {
    letters = letters_of(in_form(utf8_of(letters), UnicodeForm::decomposed));
    std::erase_if(letters, [](char32_t letter) { return is_in(letter, U_GC_MN_MASK); });
  }
  return rules_.lowers_case ? lower_each(letters) : letters;
}

void WordPiece::cut_word(std::u32string_view letters, std::vector<uint32_t>& tokens) const {
  if (letters.size() > rules_.most_letters) return tokens.push_back(rules_.unknown);
  const size_t start = tokens.size();
  std::vector<Pieces::Match> matches;
  std::string rest = utf8_of(letters);
  for (size_t lead = 0; rest.size() > lead; lead = rules_.continuing.size()) {
    pieces_.find_prefixes(rest, matches);
    if (matches.empty() || matches.back().length <= lead) {
      tokens.resize(start);
      return tokens.push_back(rules_.unknown);
    }
    tokens.push_back(matches.back().token);
    rest.replace(0, matches.back().length, rules_.continuing);
  }
}

void WordPiece::cut(std::string_view run, std::vector<uint32_t>& tokens) const {
  const std::u32string letters = normalise(run);
  const std::u32string_view all = letters;
  size_t start = 0;
  for (size_t end = 0; end <= all.size(); ++end) {
    const bool is_mark = end < all.size() && is_punctuation(all[end]);
    if (end < all.size() && !is_mark && !is_space(all[end])) continue;
    cut_word(all.substr(start, end - start), tokens);
    if (is_mark) cut_word(all.substr(end, 1), tokens);
    start = end + 1;
  }
}

}  // namespace dyad
