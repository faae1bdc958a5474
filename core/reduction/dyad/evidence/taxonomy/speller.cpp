#include "core/reduction/dyad/evidence/taxonomy/speller.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/hash.h"
#include "core/base/strings.h"
#include "core/input/normaliser.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

/// A longer word is a formula, and its start tells enough.
constexpr size_t most_letters = 40;
/// No word that is worth matching is longer, with all that stands round it.
constexpr size_t most_bytes_a_word = 64;

}  // namespace

void Speller::add_word(std::string_view word, uint32_t number) {
  const std::string marked = fmt::format("<{}>", without_accents(word));
  letter_starts_.clear();
  for (size_t at = 0; at <= marked.size() && letter_starts_.size() <= most_letters; ++at) {
    if ((marked[at] & 0xC0) != 0x80) letter_starts_.push_back(at);
  }
  const size_t letters = letter_starts_.size() - 1;
  const auto add = [&](TermKind kind, size_t first, size_t end) {
    const std::string_view piece(&marked[letter_starts_[first]], letter_starts_[end] - letter_starts_[first]);
    occurrences_.push_back({term_key(kind, hash_bytes(piece)), number});
  };
  add(TermKind::word, 0, std::min(letters - 1, 1 + tuning.taxonomy.stem_letters));
  for (const size_t length : {3, 4}) {
    for (size_t first = 0; first + length <= letters; ++first) add(TermKind::gram, first, first + length);
  }
}

std::span<const Speller::Occurrence> Speller::occurrences(std::string_view text, size_t most_words) {
  occurrences_.clear();
  std::string_view words = splitter_.split(text.substr(0, most_words * most_bytes_a_word));
  for (uint32_t number = 0; !words.empty() && number < most_words; ++number) add_word(take_until(words, '\0'), number);
  return occurrences_;
}

Spelling Speller::spell(std::string_view text, size_t most_words, const Lexicon& lexicon) {
  const std::span<const Occurrence> found = occurrences(text, most_words);
  entries_.clear();
  float all_shares = 0;
  for (size_t stem = 0, end = 0; stem < found.size(); stem = end) {
    for (; end < found.size() && found[end].word == found[stem].word; ++end) {
      const uint32_t column = lexicon.terms.find(found[end].key);
      entries_.push_back({found[end].key, column, column == no_id ? lexicon.greatest_idf : lexicon.idf[column], 0});
    }
    const float share = entries_[stem].idf;
    entries_[stem].share = share;
    all_shares += share;
    const std::span<Entry> grams = std::span(entries_).subspan(stem + 1);
    for (Entry& gram : grams) gram.share = share / static_cast<float>(grams.size());
  }
  std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::pair(entry.key, entry.share); });
  ids_.clear();
  values_.clear();
  float squares = 0;
  for (size_t first = 0, end = 0; first < entries_.size(); first = end) {
    const Entry& entry = entries_[first];
    float share = 0;
    for (; end < entries_.size() && entries_[end].key == entry.key; ++end) share += entries_[end].share;
    const float weight = is_stem(entry.key) ? 0 : entry.idf * (1 + std::log(static_cast<float>(end - first)));
    squares += weight * weight;
    if (entry.column == no_id) continue;
    ids_.push_back(entry.column);
    values_.push_back({weight, share / all_shares});
  }
  for (SpeltTerm& value : values_) value.weight /= std::sqrt(std::max(squares, 1.0F));
  return {ids_, values_};
}

}  // namespace dyad
