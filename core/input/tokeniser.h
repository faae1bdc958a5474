#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/options.h"
#include "core/data/key_numbering.h"
#include "core/data/vocabulary.h"
#include "core/input/normaliser.h"
#include "core/input/term_entry.h"
#include "core/input/word_splitter.h"

struct sb_stemmer;

namespace dyad {

/// Turns text into terms. One for each thread.
class Tokeniser {
 public:
  /// Takes the options of term_option_specs().
  explicit Tokeniser(const Options& terms);

  /// Appends the terms, some perhaps more than once, and their spellings to `names` unless that is null.
  void add_terms(std::string_view text, std::vector<TermEntry>& entries, std::string* names);

  /// The words before stemming, each followed by a NUL. Valid until the next call of either function.
  std::string_view words_of(std::string_view text);

 private:
  struct Word {
    uint64_t hash;
    /// Its entry, if the text in hand has had it; else any number.
    uint32_t entry;
    bool is_stop_word;
    /// It has no n-grams, and takes none of the places of `gram_words`.
    bool is_symbol;
  };

  struct Spelling {
    std::string stem;
    /// Between the marks of its ends, for its n-grams.
    std::string marked;
  };

  /// The words between two blanks. Nearly always there is one, and it is then found without a further read.
  struct Piece {
    uint32_t word_count;
    /// The word if there is one, and else where the words begin in `piece_words_`.
    uint32_t first;
  };

  /// The values of the option `words`.
  enum class Words { unicode, runs, none };

  uint32_t look_up(std::string_view spelling);
  Piece split_piece(std::string_view piece);
  void number_pieces(std::string_view text);
  void find_words(std::string_view text);
  void add_words(std::string_view words, std::vector<uint32_t>& numbers);
  uint32_t name_of(std::string_view spelling);
  void add_pairs();
  void count_words();
  /// Up to so many of each length.
  void add_grams(const std::string& text, size_t most);
  std::string plain(std::string_view text) const;

  bool drops_stop_words_;
  bool drops_accents_;
  bool keeps_symbols_;
  size_t pair_words_;
  size_t gram_words_;
  size_t gram_length_;
  size_t shortest_gram_;
  Words kind_of_words_ = Words::unicode;
  Normalisation normalisation_ = Normalisation::fold;
  std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> stemmer_;
  WordSplitter splitter_;
  // Stemming is slow and words repeat.
  KeyNumbering seen_;
  std::vector<Word> words_;
  std::vector<Spelling> spellings_;
  // So do the pieces between blanks.
  KeyNumbering seen_pieces_;
  std::vector<Piece> pieces_;
  std::vector<uint32_t> piece_words_;
  /// Of the text in hand: where its pieces begin and end, their hashes and numbers, and its words.
  std::vector<uint32_t> bounds_;
  std::vector<uint64_t> hashes_;
  std::vector<uint32_t> piece_numbers_;
  std::vector<uint32_t> numbers_;
  std::string runs_;
  std::vector<size_t> letter_starts_;
  std::vector<TermEntry>* entries_ = nullptr;
  std::string* names_ = nullptr;
};

/// Of an entry that add_terms() made, with the names that it wrote.
std::string spelling_of(const TermEntry& entry, const std::string& names);

}  // namespace dyad
