#pragma once

#include "core/data/vocabulary.h"
#include "core/input/word_splitter.h"

namespace dyad {

/// A term of a short text: the stem of a word, or one of its 3- and 4-grams.
struct SpeltTerm {
  /// An n-gram's tf-idf, at unit length over the text's n-grams; 0 for a stem.
  float weight;
  /// Each word has a share of the text, by its idf. Its stem has all of that, and its n-grams equal parts.
  float share;
};

using Spelling = SparseRow<SpeltTerm>;

/// The terms of a taxonomy and its coded rows. Their idf is over the names alone, so no coded row bears on it.
struct Lexicon {
  Vocabulary terms;
  Array<float> idf;
  /// Of a term that no name has.
  float greatest_idf = 1;
};

/// Finds the terms of a text's first words. One for each thread; a result is valid until the next call.
class Speller {
 public:
  struct Occurrence {
    uint64_t key;
    uint32_t word;
  };

  /// Each word's stem, and then its n-grams.
  std::span<const Occurrence> occurrences(std::string_view text, size_t most_words);

  /// A term that the lexicon lacks counts in the whole, and is then left out.
  Spelling spell(std::string_view text, size_t most_words, const Lexicon& lexicon);

 private:
  struct Entry {
    uint64_t key;
    uint32_t column;
    float idf;
    float share;
  };

  void add_word(std::string_view word, uint32_t number);

  WordSplitter splitter_{true, true};
  std::vector<size_t> letter_starts_;
  std::vector<Occurrence> occurrences_;
  std::vector<Entry> entries_;
  std::vector<uint32_t> ids_;
  std::vector<SpeltTerm> values_;
};

constexpr bool is_stem(uint64_t key) { return key < term_key(TermKind::pair, 0); }

}  // namespace dyad
