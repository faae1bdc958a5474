#include "core/model/filler_copies.h"

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>

#include "core/base/random.h"
#include "core/data/dataset.h"

namespace dyad {
namespace {

/// A word that fewer classes add may well tell them from the rest.
constexpr size_t fewest_classes = 10;
/// Of the rows that have the word, at least this share are copies. Ordinary words, such as "assistant", stay far below.
constexpr double least_copied_share = 0.5;
/// Two words are tried only in rows this short, for the pairs grow as the square.
constexpr size_t most_words_for_pairs = 12;

/// The columns of the added words; the second is no_id for a single word.
using Addition = std::pair<uint32_t, uint32_t>;

struct Copy {
  uint32_t row;
  uint32_t original;
  Addition addition;
};

Row words_of(Row row, uint32_t word_count) {
  const size_t size = std::ranges::lower_bound(row.ids, word_count) - row.ids.begin();
  return {row.ids.first(size), row.values.first(size)};
}

uint64_t hash_of_word(uint32_t word) { return mix_bits(uint64_t{word} + 1); }

/// A sum, so that a word can be taken out of it.
uint64_t hash_of_words(Row words) {
  uint64_t sum = 0;
  for (const uint32_t word : words.ids) sum += hash_of_word(word);
  return sum;
}

/// Each way in which a row of rows[begin, end), which are one class, is another with words added.
std::vector<Copy> copies_in_class(std::span<const ClassRow> rows, uint32_t begin, uint32_t end, uint32_t word_count) {
  std::vector<std::pair<uint64_t, uint32_t>> classmates;
  for (uint32_t row = begin; row < end; ++row) {
    const Row words = words_of(rows[row].terms, word_count);
    if (!words.empty()) classmates.emplace_back(hash_of_words(words), row);
  }
  if (classmates.size() < 2) return {};
  std::ranges::sort(classmates);
  // Few searches find anything, and a free place in this tells so sooner.
  constexpr size_t places_a_row = 32;
  std::vector<uint8_t> is_taken(std::bit_ceil(places_a_row * classmates.size()));
  const size_t mask = is_taken.size() - 1;
  for (const auto& classmate : classmates) is_taken[classmate.first & mask] = 1;
  std::vector<Copy> copies;
  for (uint32_t row = begin; row < end; ++row) {
    const Row words = words_of(rows[row].terms, word_count);
    const auto add_if_found = [&](uint64_t rest, Addition addition) {
      if (is_taken[rest & mask] == 0) return;
      const auto found = std::ranges::lower_bound(classmates, std::pair(rest, 0U));
      if (found != classmates.end() && found->first == rest) copies.push_back({row, found->second, addition});
    };
    const uint64_t whole = hash_of_words(words);
    for (size_t first = 0; first < words.size(); ++first) {
      const uint64_t rest = whole - hash_of_word(words.ids[first]);
      add_if_found(rest, {words.ids[first], no_id});
      if (words.size() > most_words_for_pairs) continue;
      for (const uint32_t second : words.ids.subspan(first + 1))
        add_if_found(rest - hash_of_word(second), {words.ids[first], second});
    }
  }
  return copies;
}

/// In the order of the rows.
std::vector<Copy> copies_in(std::span<const ClassRow> rows, uint32_t word_count) {
  std::vector<Copy> copies;
  std::mutex adding;
  for_classmates(rows, [&](uint32_t begin, uint32_t end) {
    const std::vector<Copy> found = copies_in_class(rows, begin, end, word_count);
    if (found.empty()) return;
    const std::scoped_lock lock(adding);
    copies.insert(copies.end(), found.begin(), found.end());
  });
  std::ranges::stable_sort(copies, {}, &Copy::row);
  return copies;
}

struct Use {
  size_t rows = 0;
  size_t classes = 0;
  uint32_t last_label = no_id;
};

}  // namespace

std::vector<uint32_t> filler_copies(std::span<const ClassRow> rows, uint32_t word_count) {
  const std::vector<Copy> copies = copies_in(rows, word_count);
  std::vector<uint32_t> rows_with(word_count);
  for (const ClassRow& row : rows) {
    for (const uint32_t word : words_of(row.terms, word_count).ids) ++rows_with[word];
  }
  std::map<Addition, Use> uses;
  for (const Copy& copy : copies) {
    Use& use = uses[copy.addition];
    ++use.rows;
    if (std::exchange(use.last_label, rows[copy.row].label) != rows[copy.row].label) ++use.classes;
  }
  std::vector<uint32_t> originals(rows.size(), no_id);
  for (const Copy& copy : copies) {
    const auto [first, second] = copy.addition;
    const Use& use = uses[copy.addition];
    const uint32_t all_rows = std::max(rows_with[first], second == no_id ? 0 : rows_with[second]);
    if (use.classes >= fewest_classes && static_cast<double>(use.rows) >= least_copied_share * all_rows)
      originals[copy.row] = copy.original;
  }
  return originals;
}

}  // namespace dyad
