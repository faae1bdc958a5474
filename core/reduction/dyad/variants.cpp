#include "core/reduction/dyad/variants.h"

#include <algorithm>
#include <locale>
#include <map>

#include "core/base/random.h"
#include "core/base/strings.h"
#include "core/input/memory_rows.h"
#include "core/input/normaliser.h"
#include "core/model/row_vectors.h"

namespace dyad {
namespace {

using Change = Variants::Change;

/// A shorter word is no longer recognised once it has lost a letter.
constexpr size_t shortest_misspelled = 4;
/// Most inflections are no longer.
constexpr size_t longest_ending = 3;

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (std::string_view word = take_token(text); !word.empty(); word = take_token(text)) words.emplace_back(word);
  return words;
}

bool continues_letter(char byte) { return (byte & 0xC0) == 0x80; }

bool is_punctuation(char byte) { return std::ispunct(byte, std::locale::classic()); }

void misspell(std::string& word, Change change, Random& random) {
  std::vector<size_t> letters;
  for (size_t at = 0; at < word.size(); ++at) {
    if (!continues_letter(word[at]) && !is_punctuation(word[at])) letters.push_back(at);
  }
  if (letters.size() < shortest_misspelled) return;
  if (change == Change::cut_ending) return word.resize(letters[letters.size() - 1 - random.below(longest_ending)]);
  const auto letter = word.begin() + static_cast<ptrdiff_t>(letters[random.below(letters.size())]);
  word.erase(letter, std::find_if_not(letter + 1, word.end(), continues_letter));
}

std::string changed_text(std::string_view text, std::string_view other, Change change, Random& random) {
  std::vector<std::string> words = words_of(text);
  if (change == Change::none || words.empty()) return std::string(text);
  if (change == Change::add_word) {
    const std::vector<std::string> others = words_of(other);
    const auto place = static_cast<ptrdiff_t>(random.below(words.size() + 1));
    if (!others.empty()) words.insert(words.begin() + place, others[random.below(others.size())]);
  } else if (change == Change::drop_word) {
    if (words.size() > 1) words.erase(words.begin() + static_cast<ptrdiff_t>(random.below(words.size())));
  } else {
    misspell(words[random.below(words.size())], change, random);
  }
  return join(words, " ");
}

void add_changed_terms(Row row, Row other, Change change, Random& random, SparseBuilder<float>& builder) {
  std::map<uint32_t, float> terms;
  for (size_t entry = 0; entry < row.size(); ++entry) terms[row.ids[entry]] = row.values[entry];
  if (change == Change::add_word && !other.empty()) {
    const size_t entry = random.below(other.size());
    terms.emplace(other.ids[entry], other.values[entry]);
  } else if (change != Change::none && row.size() > 1) {
    terms.erase(row.ids[random.below(row.size())]);
  }
  for (const auto& [term, value] : terms) builder.add(term, value);
  builder.end_row();
}

}  // namespace

Variants::Variants(const TrainingJob& job, std::span<const Order> orders, uint64_t seed) {
  Random random(seed);
  std::vector<std::string> texts;
  SparseBuilder<float> terms;
  // Texts that differ only in their Unicode form must give the same lessons.
  const bool folds = has_text(job) && job.schema->terms.text("normalise") == "fold";
  const auto plain = [&](std::string_view text) {
    return folds ? normalised(text, Normalisation::fold) : std::string(text);
  };
  for (const auto [row, change] : orders) {
    const Document own = job.document(row);
    const Document other = job.document(random.below(job.data.size()));
    if (has_text(job)) {
      texts.push_back(
          changed_text(plain(own.text), change == Change::add_word ? plain(other.text) : "", change, random));
    } else {
      add_changed_terms(own.terms, other.terms, change, random, terms);
    }
  }
  batch_.terms = has_text(job) ? rows_of(std::vector<std::string_view>(texts.begin(), texts.end()), *job.schema)
                               : std::move(terms).build(job.data.term_count());
  batch_.texts = StringTable::of(texts);
  if (job.batch.vectors.are_given()) {
    std::vector<uint32_t> rows;
    for (const Order& order : orders)
      rows.push_back(job.data.has_sets() ? order.row : job.batch.labels.row_of(order.row));
    batch_.vectors = job.batch.vectors.select(rows);
  } else if (job.schema != nullptr) {
    batch_ = embedded(std::move(batch_), *job.schema, job.observer);
  }
}

}  // namespace dyad
