#include "core/model/seen_texts.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <tuple>

#include "core/base/hash.h"
#include "core/base/parallel_sort.h"
#include "core/base/prefetch.h"
#include "core/base/strings.h"
#include "core/base/unicode.h"
#include "core/input/normaliser.h"

namespace dyad {
namespace {

/// Longer texts with equal terms are equal, and normalising them whole would cost as much as reading them.
constexpr size_t spelled_words = 16;
/// People put these after a word, or leave them out, and mean the same.
constexpr std::string_view sentence_marks = ".,;:!?";
/// What a word processor makes of the marks that were typed.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> typeset_marks = {
    {{"‘", "'"}, {"’", "'"}, {"“", "\""}, {"”", "\""}, {"–", "-"}, {"—", "-"}}};

/// Where no text is repeated, one seen once is taken to get another label one time in eleven. That prior counts as so
/// many repeated rows.
constexpr double prior_doubt = 0.1;
constexpr double prior_rows = 10;
/// A list that gives one name to several classes looks like coders who never agree, yet its other names hold.
constexpr double greatest_doubt = 1;
/// Rows of numbers may be equal by chance, and their sets have little in common.
constexpr double greatest_doubt_of_sets = 10;
/// A repeat gets another label one time in three, which is more than coders' slips explain.
constexpr double doubt_of_chance_matches = 0.5;

/// Equal vectors often come from different texts, and the model's probability rests on the same match as the vote. So
/// there it serves only to break ties.
constexpr double belief_in_equal_vectors = 0.1;

uint64_t hash_of_terms(const Document& document, const Vocabulary& vocabulary) {
  const Row row = document.terms;
  uint64_t hash = document.given_vector().empty() ? 0 : hash_of_vector(document.vector);
  for (const uint32_t term : row.ids) prefetch_line(&vocabulary.keys()[term]);
  for (size_t entry = 0; entry < row.size(); ++entry)
    hash += mix_bits(mix_bits(vocabulary.keys()[row.ids[entry]]) + std::bit_cast<uint32_t>(row.values[entry]));
  return hash;
}

/// Takes so many tokens off the text, and gives them without what people type in several ways.
std::string take_folded(std::string_view& text, size_t tokens) {
  const std::string_view whole = text;
  for (size_t token = 0; token < tokens; ++token) take_token(text);
  std::string folded = normalised(whole.substr(0, whole.size() - text.size()), Normalisation::fold);
  if (!is_ascii(folded)) {
    for (const auto& [typeset, typed] : typeset_marks) folded = replace_all(folded, typeset, typed);
  }
  return folded;
}

// Words are counted after folding, for a no-break space joins two of them in one token, and a lone mark is none.
uint32_t hash_of_spelling(std::string_view text) {
  if (text.empty()) return 0;
  std::string spelling;
  size_t words_left = spelled_words;
  while (words_left > 0 && !text.empty()) {
    const std::string folded = take_folded(text, words_left);
    spelling.reserve(spelling.size() + folded.size() + 1);
    for (std::string_view rest = folded; words_left > 0 && !rest.empty();) {
      std::string_view word = take_token(rest);
      word = word.substr(0, word.find_last_not_of(sentence_marks) + 1);
      if (word.empty()) continue;
      spelling.append(word).push_back(' ');
      --words_left;
    }
  }
  return static_cast<uint32_t>(hash_bytes(spelling)) | 1U;
}

/// Sorted, with one vote for each text and label.
std::vector<Vote> added_up(std::vector<Vote> votes) {
  const auto order = [](const Vote& vote) { return std::tuple(vote.terms(), vote.spelling, vote.label, vote.weight); };
  parallel_sort(votes, [&](const Vote& a, const Vote& b) { return order(a) < order(b); });
  std::vector<Vote> sums;
  double sum = 0;
  for (const Vote& vote : votes) {
    if (sums.empty() || sums.back().key() != vote.key() || sums.back().label != vote.label) {
      sums.push_back(vote);
      sum = 0;
    }
    sum += vote.weight;
    sums.back().weight = static_cast<float>(std::min<double>(sum, std::numeric_limits<float>::max()));
  }
  return sums;
}

template <class Visit>
void for_each_text(std::span<const Vote> votes, const Visit& visit) {
  while (!votes.empty()) {
    const auto end = std::ranges::find_if(votes, [&](const Vote& vote) { return vote.key() != votes[0].key(); });
    visit(std::span(votes.begin(), end));
    votes = {end, votes.end()};
  }
}

/// The votes are sorted by `part`. Clang 14 cannot compile ranges::equal_range.
template <class Value, class Part>
std::span<const Vote> votes_where(std::span<const Vote> votes, Value value, Part part) {
  const auto first = std::ranges::lower_bound(votes, value, {}, part);
  return {first, std::find_if(first, votes.end(), [&](const Vote& vote) { return std::invoke(part, vote) != value; })};
}

double total_weight(std::span<const Vote> votes) {
  double total = 0;
  for (const Vote& vote : votes) total += vote.weight;
  return total;
}

/// no_id if labels tie.
uint32_t sole_leader(std::span<const Vote> votes) {
  const Vote& most = *std::ranges::max_element(votes, {}, &Vote::weight);
  return std::ranges::count(votes, most.weight, &Vote::weight) == 1 ? most.label : no_id;
}

// After n rows of a text, the next has a new label with the chance doubt / (n + doubt). This solves for the doubt,
// taking each row of a repeated text as that next one.
template <class RowsOf>
double doubt_of(std::span<const Vote> all, const RowsOf& rows_of) {
  double new_labels = prior_doubt * prior_rows;
  double known_labels = prior_rows;
  for_each_text(all, [&](std::span<const Vote> votes) {
    const double others = rows_of(votes) - 1;
    if (others < 1) return;
    for (const Vote& vote : votes) {
      if (vote.weight > 1) {
        known_labels += vote.weight / others;
      } else {
        new_labels += vote.weight;
      }
    }
  });
  return new_labels / known_labels;
}

double greatest_weight(std::span<const Vote> votes) { return std::ranges::max(votes, {}, &Vote::weight).weight; }

std::vector<Vote> votes_of(const Batch& batch, const LabelSets& labels, std::span<const TextKey> keys) {
  std::vector<Vote> votes;
  votes.reserve(labels.ids.size());
  for (size_t row = 0; row < batch.size(); ++row) {
    const auto halves = std::bit_cast<decltype(Vote::halves)>(keys[row].terms);
    for (const uint32_t label : labels[row])
      votes.push_back({halves, keys[row].spelling, label, batch.weights.empty() ? 1 : batch.weights[row]});
  }
  return added_up(std::move(votes));
}

}  // namespace

TextKey key_of(const Document& document, const Vocabulary& vocabulary) {
  return {hash_of_terms(document, vocabulary), hash_of_spelling(document.text)};
}

std::vector<TextKey> keys_of(const Batch& batch, const Vocabulary& vocabulary) {
  constexpr size_t rows_a_piece = 1024;
  std::vector<TextKey> keys(batch.size());
  parallel_for(batch.size(), rows_a_piece, [&](size_t row) { keys[row] = key_of(batch[row], vocabulary); });
  return keys;
}

SeenTexts SeenTexts::count(const Batch& batch, std::span<const TextKey> keys) {
  SeenTexts seen;
  seen.votes_ = votes_of(batch, batch.labels, keys);
  seen.doubt_ = std::min(doubt_of(seen.votes_.span(), total_weight), greatest_doubt);
  return seen;
}

SeenTexts SeenTexts::count_sets(const Batch& batch, std::span<const TextKey> keys) {
  const std::vector<Vote> rows = votes_of(batch, {std::vector<uint32_t>(batch.size())}, keys);
  // Where no row has several labels, a text's set is spread over its rows.
  const bool is_spread = batch.labels.ids.size() == batch.size();
  const auto rows_of = [&](std::span<const Vote> votes) {
    return greatest_weight(is_spread ? votes : votes_where(rows, votes[0].key(), &Vote::key));
  };
  SeenTexts seen;
  seen.votes_ = votes_of(batch, batch.labels, keys);
  seen.doubt_ =
      std::min(doubt_of(seen.votes_.span(), rows_of), batch.texts.size() > 0 ? greatest_doubt : greatest_doubt_of_sets);
  return seen;
}

SeenTexts SeenTexts::renumbered(std::span<const uint32_t> classes) const {
  std::vector<Vote> votes;
  for (Vote vote : votes_) {
    vote.label = classes[vote.label];
    if (vote.label != no_id) votes.push_back(vote);
  }
  SeenTexts seen = *this;
  seen.votes_ = std::move(votes);
  return seen;
}

SeenTexts SeenTexts::corrected_by(const SeenTexts& later) const {
  if (empty()) return later;
  std::vector<Vote> votes = later.votes_.to_vector();
  for (Vote& vote : votes) {
    // A correction is meant, and must not pass for a chance match.
    if (may_match_by_chance(vote)) ++vote.weight;
  }
  for_each_text(votes_.span(), [&](std::span<const Vote> older) {
    const std::span<const Vote> newer = later.votes_for(older[0].key());
    const uint32_t leader = sole_leader(older);
    if (newer.empty() || (leader != no_id && leader == sole_leader(newer)))
      votes.insert(votes.end(), older.begin(), older.end());
  });
  SeenTexts seen = *this;
  seen.votes_ = added_up(std::move(votes));
  return seen;
}

bool SeenTexts::may_match_by_chance(const Vote& vote) const {
  return vote.spelling == 0 && vote.weight <= 1 && doubt_ >= doubt_of_chance_matches;
}

std::span<const Vote> SeenTexts::votes_for(TextKey key) const { return votes_where(votes_.span(), key, &Vote::key); }

bool SeenTexts::leads(TextKey key, uint32_t label) const {
  const std::span<const Vote> votes = votes_for(key);
  const auto own = std::ranges::find(votes, label, &Vote::label);
  return own != votes.end() && own->weight == greatest_weight(votes);
}

std::span<const Vote> SeenTexts::votes_for(const Document& document, const Vocabulary& vocabulary) const {
  if (empty() || (document.terms.empty() && is_zeros(document.given_vector()))) return {};
  // What is left of it may equal a training row, and only a spelling could tell them apart.
  if (document.text.empty() && document.unknown_terms > 0) return {};
  const std::span<const Vote> alike = votes_where(votes_.span(), hash_of_terms(document, vocabulary), &Vote::terms);
  if (alike.size() == 1 && document.terms.size() == 1 && may_match_by_chance(alike[0])) return {};
  if (alike.empty() || document.text.empty()) return alike;
  const std::span<const Vote> same = votes_where(alike, hash_of_spelling(document.text), &Vote::spelling);
  if (!same.empty()) return same;
  return votes_where(alike, 0U, &Vote::spelling);
}

void SeenTexts::overrule(std::span<const Vote> votes, std::vector<Scored>& ranking) const {
  std::map<uint32_t, double> weights;
  for (const Vote& vote : votes) weights[vote.label] += vote.weight;
  for (const auto& [label, weight] : weights) {
    if (std::ranges::count(ranking, label, &Scored::label) == 0) ranking.push_back({label, 0});
  }
  const auto weight_of = [&](const Scored& answer) {
    const auto found = weights.find(answer.label);
    return found == weights.end() ? 0 : found->second;
  };
  std::ranges::stable_sort(ranking, std::greater(), weight_of);
  const double total = total_weight(votes) + doubt_;
  float ceiling = 1;
  for (Scored& answer : ranking) {
    const double weight = weight_of(answer);
    const double belief = weight > 0 && votes[0].spelling == 0 ? belief_in_equal_vectors * answer.score : answer.score;
    // Weights may differ by less than the doubt, and the scores must still fall.
    ceiling = std::min(ceiling, static_cast<float>((weight + doubt_ * belief) / total));
    answer.score = ceiling;
  }
}

void SeenTexts::overrule_set(std::span<const Vote> votes, std::vector<Scored>& ranking) const {
  const double total = greatest_weight(votes) + doubt_;
  for (Scored& answer : ranking) answer.score = static_cast<float>(doubt_ * answer.score / total);
  for (const Vote& vote : votes) {
    auto own = std::ranges::find(ranking, vote.label, &Scored::label);
    if (own == ranking.end()) own = ranking.insert(own, {vote.label, 0});
    own->score = std::min(own->score + static_cast<float>(vote.weight / total), 1.0F);
  }
  std::ranges::stable_sort(ranking, std::greater(), &Scored::score);
}

size_t SeenTexts::text_count() const {
  size_t count = 0;
  for_each_text(votes_.span(), [&](std::span<const Vote> /*votes*/) { ++count; });
  return count;
}

size_t SeenTexts::disputed_count() const {
  size_t count = 0;
  for_each_text(votes_.span(), [&](std::span<const Vote> votes) { count += votes.size() > 1 ? 1 : 0; });
  return count;
}

void SeenTexts::save(ModelWriter& writer) const {
  if (empty()) return;
  writer.put_array("seen.votes", votes_);
  writer.put_value("seen.doubt", doubt_);
}

SeenTexts SeenTexts::load(const ModelReader& reader, uint32_t class_count) {
  SeenTexts seen;
  if (!reader.has("seen.votes")) return seen;
  seen.votes_ = reader.array<Vote>("seen.votes");
  seen.doubt_ = reader.value<double>("seen.doubt");
  const auto is_sane = [&](const Vote& vote) {
    return vote.label < class_count && vote.weight > 0 && std::isfinite(vote.weight);
  };
  reader.require(std::ranges::all_of(seen.votes_, is_sane) && std::ranges::is_sorted(seen.votes_, {}, &Vote::key),
                 "seen.votes");
  reader.require(seen.doubt_ >= 0 && seen.doubt_ <= greatest_doubt_of_sets, "seen.doubt");
  return seen;
}

}  // namespace dyad
