#include "core/input/tokeniser.h"

#include <libstemmer.h>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/strings.h"
#include "core/input/stop_words.h"

namespace dyad {

Tokeniser::Tokeniser(const Options& terms)
    : drops_stop_words_(terms.text("stop_words") == "english"),
      drops_accents_(terms.text("accents") == "drop"),
      keeps_symbols_(terms.text("symbols") == "keep"),
      pair_words_(terms.integer("word_pairs")),
      gram_words_(terms.integer("gram_words")),
      gram_length_(terms.integer("gram_length")),
      shortest_gram_(terms.integer(terms.integer("shortest_gram") > 0 ? "shortest_gram" : "gram_length")),
      stemmer_(nullptr, sb_stemmer_delete),
      splitter_(terms.text("normalise") == "fold", keeps_symbols_) {
  // A method's default shortest length must not undo a user's shorter `gram_length`.
  shortest_gram_ = std::min(shortest_gram_, gram_length_);
  if (terms.text("words") == "runs") kind_of_words_ = Words::runs;
  if (terms.text("words") == "none") kind_of_words_ = Words::none;
  if (terms.text("normalise") == "lower") normalisation_ = Normalisation::lower;
  if (terms.text("normalise") == "ascii") normalisation_ = Normalisation::ascii;
  const std::string& language = terms.text("stem");
  if (language == "none") return;
  stemmer_.reset(sb_stemmer_new(language.c_str(), "UTF_8"));
  if (!stemmer_) fail("the installed Snowball library has no stemmer for {}", language);
}

std::string_view Tokeniser::words_of(std::string_view text) {
  if (kind_of_words_ == Words::runs) return runs_ = letter_runs(normalised(text, normalisation_));
  if (normalisation_ == Normalisation::fold) return splitter_.split(text);
  return splitter_.split(normalised(text, normalisation_));
}

uint32_t Tokeniser::look_up(std::string_view spelling) {
  const uint32_t number = seen_.number(hash_bytes(spelling));
  if (number < words_.size()) return number;
  std::string_view stem = spelling;
  if (stemmer_) {
    const sb_symbol* stemmed = sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(spelling.data()),
                                               static_cast<int>(spelling.size()));
    if (stemmed == nullptr) throw std::bad_alloc();
    stem = {reinterpret_cast<const char*>(stemmed), static_cast<size_t>(sb_stemmer_length(stemmer_.get()))};
  }
  // Stemmers need the accents, so they go afterwards.
  const std::string term = plain(stem);
  const std::string marked = gram_words_ > 0 ? fmt::format("<{}>", plain(spelling)) : "";
  words_.push_back({hash_bytes(term), term, marked, drops_stop_words_ && is_english_stop_word(spelling),
                    keeps_symbols_ && is_symbol(spelling)});
  return number;
}

void Tokeniser::add(TermKind kind, uint64_t hash, std::initializer_list<std::string_view> spelling) {
  entries_->push_back({term_key(kind, hash), 1, names_ == nullptr ? 0 : static_cast<uint32_t>(names_->size())});
  if (names_ == nullptr) return;
  for (const std::string_view part : spelling) names_->append(part);
  names_->push_back('\0');
}

void Tokeniser::add_pair(const Word& first, const Word& second) {
  add(TermKind::pair, mix_bits(mix_bits(first.hash) + second.hash), {first.stem, " ", second.stem});
}

std::string Tokeniser::plain(std::string_view text) const {
  return drops_accents_ ? without_accents(text) : std::string(text);
}

void Tokeniser::add_grams(const std::string& text, size_t most) {
  letter_starts_.clear();
  for (size_t at = 0; at <= text.size(); ++at) {
    if ((text[at] & 0xC0) != 0x80) letter_starts_.push_back(at);
  }
  const size_t* starts = letter_starts_.data();
  const size_t letters = letter_starts_.size() - 1;
  for (size_t length = shortest_gram_; length <= std::min(gram_length_, letters); ++length) {
    const size_t count = std::min(letters - length + 1, most);
    for (size_t first = 0; first < count; ++first) {
      const std::string_view gram(text.data() + starts[first], text.data() + starts[first + length]);
      add(TermKind::gram, hash_bytes(gram), {"[", gram, "]"});
    }
  }
}

void Tokeniser::add_terms(std::string_view text, std::vector<TermEntry>& entries, std::string* names) {
  static const Word start{1, "^", "", false, false};
  static const Word end{2, "$", "", false, false};
  entries_ = &entries;
  names_ = names;
  if (kind_of_words_ == Words::none) {
    // With at most 16 lengths, this keeps a row within the limit on its terms.
    constexpr size_t most_grams = 50'000;
    return add_grams(plain(normalised(text, normalisation_)), most_grams);
  }
  // A longer word is an address or a formula, whose n-grams would swamp the row.
  constexpr size_t most_word_grams = 32;
  size_t count = 0;
  size_t with_grams = 0;
  uint32_t previous = no_id;
  for (std::string_view words = words_of(text); !words.empty();) {
    const std::string_view spelling = take_until(words, '\0');
    const uint32_t number = look_up(spelling);
    const Word& word = words_[number];
    if (word.is_stop_word) continue;
    add(TermKind::word, word.hash, {word.stem});
    if (count < pair_words_) add_pair(count == 0 ? start : words_[previous], word);
    if (!word.is_symbol && with_grams++ < gram_words_) add_grams(word.marked, most_word_grams);
    previous = number;
    ++count;
  }
  if (count > 0 && count <= pair_words_) add_pair(words_[previous], end);
}

}  // namespace dyad
