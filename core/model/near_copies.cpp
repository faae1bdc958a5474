#include "core/model/near_copies.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "core/data/weighting.h"

namespace dyad {
namespace {

using Terms = std::span<const uint32_t>;

/// In the words that several rows have, weighted by their idf.
constexpr double least_cosine = 0.9;
/// In a shorter text, another word makes another meaning.
constexpr size_t fewest_words_with_a_slip = 4;
/// A common word is mistyped in the same way by several people.
constexpr uint32_t most_rows_with_a_slip = 10;
/// A row is compared with the classmates that have one of its rarest words, and with only so many for each.
constexpr size_t searched_words = 3;
constexpr size_t most_compared = 16;

Terms between(Row row, uint32_t first, uint32_t end) {
  return {std::ranges::lower_bound(row.ids, first), std::ranges::lower_bound(row.ids, end)};
}

class CopyFinder {
 public:
  CopyFinder(std::span<const ClassRow> rows, const Vocabulary& vocabulary)
      : rows_(rows),
        word_count_(vocabulary.word_count()),
        first_gram_(vocabulary.first_gram()),
        rows_with_(word_count_) {
    words_.reserve(rows.size());
    for (const ClassRow& row : rows) {
      for (const uint32_t word : words_.emplace_back(between(row.terms, 0, word_count_))) ++rows_with_[word];
    }
    for (const uint32_t count : rows_with_)
      squares_.push_back(count > 1 ? std::pow(inverse_document_frequency(static_cast<double>(rows.size()), count), 2)
                                   : 0);
  }

  /// The rows from `begin` to `end` are one class.
  void mark(uint32_t begin, uint32_t end, std::vector<uint32_t>& originals) const {
    std::vector<uint32_t> order(end - begin);
    std::iota(order.begin(), order.end(), begin);
    std::ranges::stable_sort(order, {}, [&](uint32_t row) { return words_[row].size(); });
    std::unordered_map<uint32_t, std::vector<uint32_t>> originals_with;
    for (const uint32_t row : order) {
      const std::vector<uint32_t> rarest = rarest_words(row);
      for (size_t place = 0; place < rarest.size() && originals[row] == no_id; ++place) {
        const std::vector<uint32_t>& others = originals_with[rarest[place]];
        const auto alike = std::ranges::find_if(others, [&](uint32_t other) { return are_alike(row, other); });
        if (alike != others.end()) originals[row] = *alike;
      }
      if (originals[row] != no_id) continue;
      for (const uint32_t word : rarest) {
        if (originals_with[word].size() < most_compared) originals_with[word].push_back(row);
      }
    }
  }

 private:
  Terms pairs_of(size_t row) const { return between(rows_[row].terms, word_count_, first_gram_); }

  /// Of those that another row has too.
  std::vector<uint32_t> rarest_words(uint32_t row) const {
    std::vector<uint32_t> words;
    words.reserve(words_[row].size());
    std::ranges::copy_if(words_[row], std::back_inserter(words), [&](uint32_t word) { return rows_with_[word] > 1; });
    const auto count = static_cast<ptrdiff_t>(std::min(words.size(), searched_words));
    std::ranges::partial_sort(words, words.begin() + count, {},
                              [&](uint32_t word) { return std::pair(rows_with_[word], word); });
    words.resize(count);
    return words;
  }

  double squared_length(Terms words) const {
    double sum = 0;
    for (const uint32_t word : words) sum += squares_[word];
    return sum;
  }

  static std::vector<uint32_t> shared(Terms first, Terms second) {
    std::vector<uint32_t> terms;
    terms.reserve(first.size());
    std::ranges::set_intersection(first, second, std::back_inserter(terms));
    return terms;
  }

  /// Whether one word stands for another, and one of the two is rare.
  bool differ_by_a_slip(Terms first, Terms second) const {
    if (first.size() != second.size() || first.size() < fewest_words_with_a_slip) return false;
    std::vector<uint32_t> odd;
    std::ranges::set_symmetric_difference(first, second, std::back_inserter(odd));
    return odd.size() == 2 && std::min(rows_with_[odd[0]], rows_with_[odd[1]]) <= most_rows_with_a_slip;
  }

  bool are_alike(uint32_t row, uint32_t original) const {
    const Terms own = words_[row];
    const Terms other = words_[original];
    const double least_product = least_cosine * std::sqrt(squared_length(own) * squared_length(other));
    if (squared_length(shared(own, other)) < least_product && !differ_by_a_slip(own, other)) return false;
    const Terms pairs = pairs_of(original);
    return !pairs.empty() && 2 * shared(pairs_of(row), pairs).size() >= pairs.size();
  }

  std::span<const ClassRow> rows_;
  uint32_t word_count_;
  uint32_t first_gram_;
  std::vector<Terms> words_;
  std::vector<uint32_t> rows_with_;
  /// Each word's squared idf; 0 for a word of one row.
  std::vector<double> squares_;
};

}  // namespace

std::vector<uint32_t> near_copies(std::span<const ClassRow> rows, const Vocabulary& vocabulary) {
  std::vector<uint32_t> originals(rows.size(), no_id);
  if (vocabulary.first_gram() == vocabulary.word_count()) return originals;
  const CopyFinder finder(rows, vocabulary);
  for_classmates(rows, [&](size_t begin, size_t end) { finder.mark(begin, end, originals); });
  return originals;
}

}  // namespace dyad
