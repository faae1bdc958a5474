#pragma once

#include "core/encoder/piece_model.h"

namespace dyad {

/// Turns a text into an encoder's tokens. Immutable.
struct PieceTokeniser {
  /// A text, such as "[SEP]", that is one token wherever it stands.
  struct Fixed {
    std::string text;
    uint32_t token;
  };

  std::unique_ptr<const PieceModel> model;
  std::vector<Fixed> fixed = {};
  /// They mark the start and the end of every text.
  uint32_t opening = 0;
  uint32_t closing = 0;

  /// From the text of a tokenizer.json. Throws, naming `file`, if it has a step that Dyad lacks, or a token that is
  /// not below `vocabulary`.
  static PieceTokeniser parse(std::string_view text, const std::string& file, size_t vocabulary);

  /// At most `most`, which is at least 2, with the two marks.
  std::vector<uint32_t> tokens_of(std::string_view text, size_t most) const;
};

}  // namespace dyad
