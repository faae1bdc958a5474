#pragma once

#include "core/encoder/character_map.h"
#include "core/encoder/piece_model.h"

namespace dyad {

/// SentencePiece's unigram model: each word, with a mark before it, is cut into the pieces that are likeliest together.
class Unigram final : public PieceModel {
 public:
  static constexpr std::string_view word_mark = "▁";

  /// `scores` are the pieces' log-probabilities. There is at least one.
  Unigram(const std::vector<std::string>& pieces, std::vector<double> scores, uint32_t unknown, CharacterMap map);

  void cut(std::string_view run, std::vector<uint32_t>& tokens) const override;

 private:
  void cut_word(std::string_view word, std::vector<uint32_t>& tokens) const;

  Pieces pieces_;
  std::vector<double> scores_;
  uint32_t unknown_;
  double unknown_score_;
  CharacterMap map_;
};

}  // namespace dyad
