#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dyad {

/// SentencePiece's compiled rules for normalising text: a trie of what to replace, and the replacements.
/// They are applied as Hugging Face's tokenizers does, one grapheme at a time. SentencePiece's own library takes the
/// longest match, and so gives other tokens for decomposed Vietnamese and Korean.
class CharacterMap {
 public:
  /// With no bytes, it changes nothing.
  explicit CharacterMap(std::string_view bytes);

  std::string apply(std::string_view text) const;

 private:
  /// That of the shortest rule that the text begins with.
  std::optional<std::string_view> replacement_of(std::string_view text) const;
  void add_grapheme(std::string_view grapheme, std::string& result) const;

  /// A double array, in the layout of darts-clone.
  std::vector<uint32_t> trie_;
  /// Each ends with a NUL.
  std::string replacements_;
};

}  // namespace dyad
