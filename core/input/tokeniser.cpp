#include "core/input/tokeniser.h"

#include <libstemmer.h>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/strings.h"
#include "core/input/stop_words.h"

namespace dyad {

Tokeniser::Tokeniser(const Options& terms)
    : drops_stop_words_(terms.text("stop_words") == "english"), stemmer_(nullptr, sb_stemmer_delete) {
  const std::string& language = terms.text("stem");
  if (language == "none") return;
  stemmer_.reset(sb_stemmer_new(language.c_str(), "UTF_8"));
  if (!stemmer_) fail("the installed Snowball library has no stemmer for {}", language);
}

const Tokeniser::Word& Tokeniser::look_up(std::string_view spelling) {
  const uint32_t number = seen_.number(hash_bytes(spelling));
  if (number < words_.size()) return words_[number];
  std::string_view stem = spelling;
  if (stemmer_) {
    const sb_symbol* stemmed = sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(spelling.data()),
                                               static_cast<int>(spelling.size()));
    if (stemmed == nullptr) throw std::bad_alloc();
    stem = {reinterpret_cast<const char*>(stemmed), static_cast<size_t>(sb_stemmer_length(stemmer_.get()))};
  }
  words_.push_back({hash_bytes(stem), std::string(stem), drops_stop_words_ && is_english_stop_word(spelling)});
  return words_.back();
}

void Tokeniser::add_terms(std::string_view text, std::vector<TermEntry>& entries, std::string* names) {
  for (std::string_view words = splitter_.split(text); !words.empty();) {
    const Word& word = look_up(take_until(words, '\0'));
    if (word.is_stop_word) continue;
    entries.push_back({word.key, 1, names == nullptr ? 0 : static_cast<uint32_t>(names->size())});
    if (names != nullptr) names->append(word.stem).push_back('\0');
  }
}

}  // namespace dyad
