#include "core/encoder/character_map.h"

#include <unicode/brkiter.h>
#include <unicode/utext.h>

#include <cstring>
#include <memory>

#include "core/base/error.h"
#include "core/base/unicode.h"

namespace dyad {
namespace {

/// A grapheme of more bytes is replaced letter by letter.
constexpr size_t longest_whole_grapheme = 5;
/// The longest that Unicode has is 33 bytes.
constexpr size_t longest_replacement = 256;

/// A unit of the trie is a leaf with a value, or has a byte, a mark that a rule ends there, and its children's place.
constexpr uint32_t leaf_bit = 1U << 31;
constexpr uint32_t byte_bits = 0xFF;
constexpr uint32_t ends_rule_bit = 1U << 8;
constexpr uint32_t far_children_bit = 1U << 9;

uint32_t children_of(uint32_t unit) { return unit >> 10 << ((unit & far_children_bit) != 0 ? 8 : 0); }

std::vector<size_t> grapheme_ends(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
  const icu::LocalUTextPointer letters(utext_openUTF8(nullptr, text.data(), std::ssize(text), &status));
  if (breaks) breaks->setText(letters.getAlias(), status);
  if (!breaks || U_FAILURE(status)) fail("ICU cannot find graphemes: {}", u_errorName(status));
  std::vector<size_t> ends;
  for (int32_t end = breaks->next(); end != icu::BreakIterator::DONE; end = breaks->next()) ends.push_back(end);
  return ends;
}

}  // namespace

CharacterMap::CharacterMap(std::string_view bytes) {
  if (bytes.empty()) return;
  uint32_t size = 0;
  if (bytes.size() >= sizeof size) std::memcpy(&size, bytes.data(), sizeof size);
  if (size < sizeof size || size > bytes.size() - sizeof size)
    fail("the file is damaged: its character map is cut short");
  trie_.resize(size / sizeof(uint32_t));
  std::memcpy(trie_.data(), bytes.data() + sizeof size, trie_.size() * sizeof(uint32_t));
  replacements_ = bytes.substr(sizeof size + size);
}

std::optional<std::string_view> CharacterMap::replacement_of(std::string_view text) const {
  const auto unit_at = [&](uint32_t place) { return place < trie_.size() ? trie_[place] : ~0U; };
  uint32_t place = children_of(unit_at(0));
  for (const unsigned char byte : text) {
    place ^= byte;
    const uint32_t unit = unit_at(place);
    if (byte == 0 || (unit & (leaf_bit | byte_bits)) != byte) break;
    place ^= children_of(unit);
    if ((unit & ends_rule_bit) == 0) continue;
    const size_t start = std::min<size_t>(unit_at(place) & ~leaf_bit, replacements_.size());
    const std::string_view rest = std::string_view(replacements_).substr(start, longest_replacement);
    return rest.substr(0, rest.find('\0'));
  }
  return std::nullopt;
}

void CharacterMap::add_grapheme(std::string_view grapheme, std::string& result) const {
  if (const auto whole = grapheme.size() <= longest_whole_grapheme ? replacement_of(grapheme) : std::nullopt) {
    result += *whole;
    return;
  }
  for (const char32_t letter : letters_of(grapheme)) {
    const std::string bytes = utf8_of({&letter, 1});
    result += replacement_of(bytes).value_or(bytes);
  }
}

std::string CharacterMap::apply(std::string_view text) const {
  std::string result;
  size_t start = 0;
  for (const size_t end : grapheme_ends(text)) {
    add_grapheme(text.substr(start, end - start), result);
    start = end;
  }
  return result;
}

}  // namespace dyad
