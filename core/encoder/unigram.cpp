#include "core/encoder/unigram.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "core/base/unicode.h"

namespace dyad {
namespace {

/// A letter that no piece covers scores so far below the rarest piece, as in SentencePiece.
constexpr double unknown_penalty = 10;

/// The best way found to reach a place in the word.
struct Path {
  double score = 0;
  uint32_t last_token = 0;
  /// 0 while there is none.
  size_t last_length = 0;
};

}  // namespace

Unigram::Unigram(const std::vector<std::string>& pieces, std::vector<double> scores, uint32_t unknown, CharacterMap map)
    : pieces_(pieces),
      scores_(std::move(scores)),
      unknown_(unknown),
      unknown_score_(std::ranges::min(scores_) - unknown_penalty),
      map_(std::move(map)) {}

void Unigram::cut_word(std::string_view word, std::vector<uint32_t>& tokens) const {
  std::vector<Path> paths(word.size() + 1);
  std::vector<Pieces::Match> matches;
  for (size_t start = 0, next = 0; start < word.size(); start = next) {
    U8_FWD_1(word.data(), next, word.size());
    const auto offer = [&](uint32_t token, size_t length, double score) {
      const Path path{paths[start].score + score, token, length};
      Path& known = paths[start + length];
      if (known.last_length == 0 || path.score > known.score) known = path;
    };
    pieces_.find_prefixes(word.substr(start), matches);
    for (const auto [token, length] : matches) offer(token, length, scores_[token]);
    if (std::ranges::count(matches, next - start, &Pieces::Match::length) == 0)
      offer(unknown_, next - start, unknown_score_);
  }
  const size_t first = tokens.size();
  for (size_t end = word.size(); end > 0; end -= paths[end].last_length) {
    const uint32_t token = paths[end].last_token;
    // Unknown letters in a row are one token.
    if (token != unknown_ || tokens.size() == first || tokens.back() != unknown_) tokens.push_back(token);
  }
  std::reverse(tokens.begin() + static_cast<ptrdiff_t>(first), tokens.end());
}

void Unigram::cut(std::string_view run, std::vector<uint32_t>& tokens) const {
  std::string word;
  for (const char32_t letter : letters_of(map_.apply(run)) + U' ') {
    const std::string bytes = utf8_of({&letter, 1});
    const bool is_space = u_isUWhiteSpace(static_cast<UChar32>(letter)) != 0;
    if (is_space || bytes == word_mark) {
      cut_word(word, tokens);
      word.clear();
    }
    if (is_space) continue;
    if (word.empty() && bytes != word_mark) word = word_mark;
    word += bytes;
  }
}

}  // namespace dyad
