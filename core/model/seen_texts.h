#pragma once

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "core/data/batch.h"
#include "core/data/vocabulary.h"
#include "core/index/top_selector.h"

namespace dyad {

/// Two rows are the same text if both parts are equal. Neither depends on how the columns are numbered.
struct TextKey {
  /// A hash of the terms and their values, and of a vector that was given with them.
  uint64_t terms;
  /// One of the first words as they were written, but for case, spacing and sentence marks, since "C#" and "C++" have
  /// the same terms. 0 for a row without text.
  uint32_t spelling;

  auto operator<=>(const TextKey&) const = default;
};

TextKey key_of(const Document& document, const Vocabulary& vocabulary);
/// Those of all rows of a batch.
std::vector<TextKey> keys_of(const Batch& batch, const Vocabulary& vocabulary);

/// How often a text was given a label.
struct Vote {
  /// TextKey::terms in halves, whose alignment needs no padding.
  std::array<uint32_t, 2> halves;
  uint32_t spelling;
  uint32_t label;
  float weight;

  uint64_t terms() const { return std::bit_cast<uint64_t>(halves); }
  TextKey key() const { return {terms(), spelling}; }
};

/// The labels that each training text was given, and how often. It holds hashes, not the texts. Immutable.
class SeenTexts {
 public:
  SeenTexts() = default;
  static SeenTexts count(const Batch& batch, std::span<const TextKey> keys);
  /// The same where a row's labels hold together, and are no rival opinions.
  static SeenTexts count_sets(const Batch& batch, std::span<const TextKey> keys);

  /// With each class under its new number, and without those whose number is no_id.
  SeenTexts renumbered(std::span<const uint32_t> classes) const;
  /// With later rows. They add to a text's votes if they confirm its one leading label, and else replace them.
  SeenTexts corrected_by(const SeenTexts& later) const;

  /// In the order of the labels.
  std::span<const Vote> votes_for(TextKey key) const;
  /// Whether the text was given the label, and no other more often.
  bool leads(TextKey key, uint32_t label) const;
  /// The same votes for a row that is asked about. If it or the training rows have no text, the terms alone decide.
  /// None for a row without terms, or whose match may be chance.
  std::span<const Vote> votes_for(const Document& document, const Vocabulary& vocabulary) const;

  /// Puts the classes that have votes first, the most often given first of all, and mixes their shares of the votes
  /// into the probabilities. A class that `ranking` lacks is added.
  void overrule(std::span<const Vote> votes, std::vector<Scored>& ranking) const;
  /// The same where each label has a probability of its own. They end in their order.
  void overrule_set(std::span<const Vote> votes, std::vector<Scored>& ranking) const;

  bool empty() const { return votes_.empty(); }
  size_t text_count() const;
  /// Those with more than one label.
  size_t disputed_count() const;

  void save(ModelWriter& writer) const;
  static SeenTexts load(const ModelReader& reader, uint32_t class_count);

 private:
  /// Whether it is of one row without text, in data whose equal rows often have different labels. Such rows are what a
  /// vectoriser left of different texts, and where that is a single term, the scorer is right more often than the vote.
  bool may_match_by_chance(const Vote& vote) const;

  /// Sorted by text and then by label.
  Array<Vote> votes_;
  /// The model's own probabilities count as so many rows beside a text's votes.
  double doubt_ = 0;
};

}  // namespace dyad
