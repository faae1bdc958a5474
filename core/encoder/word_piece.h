#pragma once

#include "core/encoder/piece_model.h"

namespace dyad {

/// BERT's tokeniser: words end at spaces and punctuation, and each is cut from the left into the longest pieces.
class WordPiece final : public PieceModel {
 public:
  struct Rules {
    bool drops_controls;
    /// Each ideograph is a word.
    bool parts_ideographs;
    bool drops_accents;
    bool lowers_case;
    /// A word of more letters is unknown.
    size_t most_letters;
    uint32_t unknown;
    /// What a piece begins with if it continues a word.
    std::string continuing;
  };

  WordPiece(const std::vector<std::string>& pieces, Rules rules) : pieces_(pieces), rules_(std::move(rules)) {}

  void cut(std::string_view run, std::vector<uint32_t>& tokens) const override;

 private:
  std::u32string normalise(std::string_view run) const;
  void cut_word(std::u32string_view letters, std::vector<uint32_t>& tokens) const;

  Pieces pieces_;
  Rules rules_;
};

}  // namespace dyad
