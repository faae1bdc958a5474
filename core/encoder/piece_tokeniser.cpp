#include "core/encoder/piece_tokeniser.h"

namespace dyad {
namespace {

/// The longest that `text` begins with, or null.
const PieceTokeniser::Fixed* fixed_at(std::string_view text, const std::vector<PieceTokeniser::Fixed>& all) {
  const PieceTokeniser::Fixed* longest = nullptr;
  for (const PieceTokeniser::Fixed& each : all) {
    if (text.starts_with(each.text) && (longest == nullptr || each.text.size() > longest->text.size())) longest = &each;
  }
  return longest;
}

}  // namespace

std::vector<uint32_t> PieceTokeniser::tokens_of(std::string_view text, size_t most) const {
  std::vector<uint32_t> tokens = {opening};
  // Run by run, so that a long text costs only the part that is read.
  while (!text.empty() && tokens.size() + 1 < most) {
    if (const Fixed* found = fixed_at(text, fixed)) {
      tokens.push_back(found->token);
      text.remove_prefix(found->text.size());
      continue;
    }
    size_t end = 1;
    while (end < text.size() && text[end] != ' ' && fixed_at(text.substr(end), fixed) == nullptr) ++end;
    model->cut(text.substr(0, end), tokens);
    text.remove_prefix(end);
  }
  tokens.resize(std::min(tokens.size(), most - 1));
  tokens.push_back(closing);
  return tokens;
}

}  // namespace dyad
