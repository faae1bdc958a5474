#include "core/input/tokeniser.h"

#include <libstemmer.h>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/prefetch.h"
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
  spellings_.push_back({plain(stem), gram_words_ > 0 ? '<' + plain(spelling) + '>' : ""});
  words_.push_back({hash_bytes(spellings_.back().stem), 0, drops_stop_words_ && is_english_stop_word(spelling),
                    keeps_symbols_ && is_symbol(spelling)});
  return number;
}

void Tokeniser::add_words(std::string_view words, std::vector<uint32_t>& numbers) {
  while (!words.empty()) {
    const uint32_t number = look_up(take_until(words, '\0'));
    if (!words_[number].is_stop_word) numbers.push_back(number);
  }
}

Tokeniser::Piece Tokeniser::split_piece(std::string_view piece) {
  const auto first = static_cast<uint32_t>(piece_words_.size());
  add_words(splitter_.split(piece), piece_words_);
  const auto count = static_cast<uint32_t>(piece_words_.size() - first);
  return {count, count == 1 ? piece_words_[first] : first};
}

// Each step is a loop of its own, so that its cache misses overlap.
void Tokeniser::number_pieces(std::string_view text) {
  find_token_bounds(text, bounds_);
  const auto piece = [&](size_t index) {
    return std::string_view(text.data() + bounds_[2 * index], text.data() + bounds_[2 * index + 1]);
  };
  hashes_.resize(bounds_.size() / 2);
  piece_numbers_.resize(hashes_.size());
  for (size_t index = 0; index < hashes_.size(); ++index)
    seen_pieces_.prefetch(hashes_[index] = hash_bytes(piece(index)));
  for (size_t index = 0; index < hashes_.size(); ++index) {
    const uint32_t number = piece_numbers_[index] = seen_pieces_.number(hashes_[index]);
    while (number >= pieces_.size()) pieces_.push_back(split_piece(piece(index)));
    prefetch_line(&pieces_[number]);
  }
}

void Tokeniser::find_words(std::string_view text) {
  numbers_.clear();
  if (kind_of_words_ != Words::unicode || normalisation_ != Normalisation::fold)
    return add_words(words_of(text), numbers_);
  number_pieces(text);
  for (const uint32_t number : piece_numbers_) {
    const auto [count, first] = pieces_[number];
    if (count == 1) {
      numbers_.push_back(first);
      prefetch_line(&words_[first]);
      if (names_ != nullptr) prefetch_line(&spellings_[first]);
    } else {
      numbers_.insert(numbers_.end(), piece_words_.data() + first, piece_words_.data() + first + count);
    }
  }
}

uint32_t Tokeniser::name_of(std::string_view spelling) {
  if (names_ == nullptr) return 0;
  const auto start = static_cast<uint32_t>(names_->size());
  names_->append(spelling).push_back('\0');
  return start;
}

void Tokeniser::add_pairs() {
  constexpr uint64_t start_hash = 1;
  constexpr uint64_t end_hash = 2;
  if (numbers_.empty() || pair_words_ == 0) return;
  uint64_t previous = start_hash;
  uint32_t name = name_of("^");
  const auto add = [&](uint64_t hash, std::string_view stem) {
    entries_->push_back({term_key(TermKind::pair, mix_bits(mix_bits(previous) + hash)), 1, name});
    previous = hash;
    name = name_of(stem);
  };
  for (const uint32_t number : std::span(numbers_).first(std::min(numbers_.size(), pair_words_)))
    add(words_[number].hash, names_ == nullptr ? std::string_view() : spellings_[number].stem);
  if (numbers_.size() <= pair_words_) add(end_hash, "$");
}

void Tokeniser::count_words() {
  const size_t first = entries_->size();
  entries_->resize(first + numbers_.size());
  TermEntry* entries = entries_->data() + first;
  uint32_t count = 0;
  // Whether a word is new to the text is a branch that the processor cannot foresee.
  for (const uint32_t number : numbers_) {
    Word& word = words_[number];
    entries[count] = {term_key(TermKind::word, word.hash), 0, number};
    const uint32_t before = std::min(word.entry, count);
    word.entry = entries[before].name == number ? before : count;
    ++entries[word.entry].value;
    count += word.entry == count ? 1 : 0;
  }
  entries_->resize(first + count);
  if (names_ == nullptr) return;
  for (TermEntry& entry : std::span(entries, count)) entry.name = name_of(spellings_[entry.name].stem);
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
      entries_->push_back({term_key(TermKind::gram, hash_bytes(gram)), 1, name_of(gram)});
    }
  }
}

void Tokeniser::add_terms(std::string_view text, std::vector<TermEntry>& entries, std::string* names) {
  entries_ = &entries;
  names_ = names;
  if (kind_of_words_ == Words::none) {
    // With at most 16 lengths, this keeps a row within the limit on its terms.
    constexpr size_t most_grams = 50'000;
    return add_grams(plain(normalised(text, normalisation_)), most_grams);
  }
  // A longer word is an address or a formula, whose n-grams would swamp the row.
  constexpr size_t most_word_grams = 32;
  find_words(text);
  count_words();
  add_pairs();
  size_t with_grams = 0;
  for (size_t place = 0; place < numbers_.size() && with_grams < gram_words_; ++place) {
    if (words_[numbers_[place]].is_symbol) continue;
    add_grams(spellings_[numbers_[place]].marked, most_word_grams);
    ++with_grams;
  }
}

std::string spelling_of(const TermEntry& entry, const std::string& names) {
  std::string first = &names[entry.name];
  const auto kind = static_cast<TermKind>(entry.key >> hash_bits);
  if (kind == TermKind::pair) return first + ' ' + &names[entry.name + first.size() + 1];
  return kind == TermKind::gram ? '[' + first + ']' : first;
}

}  // namespace dyad
