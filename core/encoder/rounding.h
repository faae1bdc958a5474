#pragma once

#include "core/encoder/bert.h"
#include "core/encoder/piece_tokeniser.h"

namespace dyad {

/// Makes the network compute in bytes. How large each input gets is first measured on a few fixed texts of random
/// tokens, so the result depends on the model alone.
void round_to_bytes(Bert& bert, const PieceTokeniser& tokeniser);

}  // namespace dyad
