#include "core/model/merging.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "core/base/parallel_sort.h"
#include "core/base/strings.h"
#include "core/model/filler_copies.h"
#include "core/model/joined_sets.h"
#include "core/model/near_copies.h"

namespace dyad {
namespace {

/// Lists of synonyms have up to a sixth of near copies, and so will their future rows. More come from the way that the
/// data was collected.
constexpr double most_natural_copies = 0.25;
/// Fewer rows than these, or than two a class, could neither teach a scorer nor test it.
constexpr size_t fewest_originals = 500;

struct LabelledRow {
  uint32_t label;
  uint32_t row;
};

std::vector<LabelledRow> leading_rows(const Batch& batch, std::span<const TextKey> keys, const SeenTexts& seen,
                                      uint32_t class_count) {
  std::vector<LabelledRow> all;
  for (uint32_t row = 0; row < batch.size(); ++row) {
    for (const uint32_t label : batch.labels[row]) all.push_back({label, row});
  }
  constexpr size_t rows_a_piece = 4096;
  std::vector<uint8_t> leads(all.size());
  parallel_for(all.size(), rows_a_piece,
               [&](size_t place) { leads[place] = seen.leads(keys[all[place].row], all[place].label) ? 1 : 0; });
  std::vector<LabelledRow> leading;
  std::vector<LabelledRow> outvoted;
  std::vector<bool> has_row(class_count);
  for (size_t place = 0; place < all.size(); ++place) {
    (leads[place] != 0 ? leading : outvoted).push_back(all[place]);
    if (leads[place] != 0) has_row[all[place].label] = true;
  }
  std::ranges::copy_if(outvoted, std::back_inserter(leading), [&](LabelledRow each) { return !has_row[each.label]; });
  return leading;
}

void keep_distinct(std::vector<LabelledRow>& rows, const Batch& batch, std::span<const TextKey> keys) {
  const auto identity = [&](LabelledRow each) { return std::pair(each.label, keys[each.row].terms); };
  parallel_sort(rows, [&](LabelledRow a, LabelledRow b) {
    return identity(a) != identity(b) ? identity(a) < identity(b) : batch[a.row].text < batch[b.row].text;
  });
  const auto are_same = [&](LabelledRow a, LabelledRow b) { return identity(a) == identity(b); };
  rows.erase(std::unique(rows.begin(), rows.end(), are_same), rows.end());
}

Batch batch_of(const Batch& batch, std::span<const LabelledRow> chosen) {
  std::vector<uint32_t> rows;
  std::vector<uint32_t> labels;
  for (const LabelledRow each : chosen) {
    rows.push_back(each.row);
    labels.push_back(each.label);
  }
  Batch selected = batch.select(rows);
  selected.labels = {std::move(labels)};
  selected.weights = {};
  return selected;
}

std::vector<ClassRow> terms_of(const Batch& batch, std::span<const LabelledRow> rows) {
  std::vector<ClassRow> terms;
  terms.reserve(rows.size());
  for (const LabelledRow each : rows) terms.push_back({each.label, batch.terms[each.row]});
  return terms;
}

std::vector<LabelledRow> without(std::span<const LabelledRow> rows, const std::vector<uint32_t>& copied) {
  std::vector<LabelledRow> originals;
  for (size_t place = 0; place < rows.size(); ++place) {
    if (copied[place] == no_id) originals.push_back(rows[place]);
  }
  return originals;
}

void drop_filler_copies(std::vector<LabelledRow>& rows, const Batch& batch, const Vocabulary& vocabulary,
                        const Observer& observer) {
  const size_t before = rows.size();
  rows = without(rows, filler_copies(terms_of(batch, rows), vocabulary.word_count()));
  if (rows.size() == before) return;
  observer.note(fmt::format("{} only added a filler word to another of the same class, and counted as repeats",
                            count_of(before - rows.size(), "text")));
}

void drop_near_copies(std::vector<LabelledRow>& rows, const Batch& batch, const Vocabulary& vocabulary,
                      uint32_t class_count, const Observer& observer) {
  std::vector<LabelledRow> originals = without(rows, near_copies(terms_of(batch, rows), vocabulary));
  const size_t copies = rows.size() - originals.size();
  if (static_cast<double>(copies) <= most_natural_copies * static_cast<double>(rows.size())) return;
  const std::string found = fmt::format("{} of the {} are near copies of another in their class", copies,
                                        count_of(rows.size(), "distinct text"));
  if (originals.size() < std::max(fewest_originals, 2 * size_t{class_count})) {
    observer.note(found +
                  ", and too few would be left without them; so held-out figures and --precision hold only for "
                  "new texts that are such copies too");
    return;
  }
  observer.note(found + ", and counted as repeats");
  rows = std::move(originals);
}

void drop_copies(std::vector<LabelledRow>& rows, const Batch& batch, const Vocabulary& vocabulary, uint32_t class_count,
                 bool is_update, const Observer& observer) {
  // Rows with vectors of their own may differ in those alone.
  if (batch.vectors.are_given()) return;
  drop_filler_copies(rows, batch, vocabulary, observer);
  // An update's rows are too few to judge by.
  if (!is_update) drop_near_copies(rows, batch, vocabulary, class_count, observer);
}

void report(const Batch& batch, const SeenTexts& seen, const Observer& observer) {
  const size_t texts = seen.text_count();
  if (texts == batch.size()) return;
  observer.note(fmt::format("merged {}: {}, {} with more than one label",
                            count_of(batch.size() - texts, "repeated row"), count_of(texts, "distinct text"),
                            count_of(seen.disputed_count(), "text")));
}

}  // namespace

MergedRows merge_rows(const Batch& batch, const Vocabulary& vocabulary, uint32_t class_count, const SeenTexts& earlier,
                      const Observer& observer) {
  const std::vector<TextKey> keys = keys_of(batch, vocabulary);
  const SeenTexts seen = SeenTexts::count(batch, keys);
  std::vector<LabelledRow> rows = leading_rows(batch, keys, seen, class_count);
  std::erase_if(rows, [&](LabelledRow each) { return earlier.leads(keys[each.row], each.label); });
  keep_distinct(rows, batch, keys);
  report(batch, seen, observer);
  drop_copies(rows, batch, vocabulary, class_count, !earlier.empty(), observer);
  return {earlier.corrected_by(seen), batch_of(batch, rows)};
}

MergedRows merge_sets(const Batch& batch, const Vocabulary& vocabulary, uint32_t class_count, const SeenTexts& earlier,
                      const Observer& observer) {
  const std::vector<TextKey> keys = keys_of(batch, vocabulary);
  const SeenTexts seen = SeenTexts::count_sets(batch, keys);
  const Batch joined = joined_sets(batch, keys, class_count);
  if (joined.size() < batch.size()) {
    observer.note(fmt::format("joined the labels of equal rows: {} of {}", count_of(joined.size(), "distinct text"),
                              count_of(batch.size(), "row")));
  }
  // A copy has the labels of its original, so each distinct set stands for a class.
  std::vector<LabelledRow> rows;
  for (uint32_t row = 0, first_of_set = 0; row < joined.size(); ++row) {
    if (!std::ranges::equal(joined.labels[row], joined.labels[first_of_set])) first_of_set = row;
    const bool is_known = !earlier.empty() && std::ranges::equal(earlier.votes_for(key_of(joined[row], vocabulary)),
                                                                 joined.labels[row], {}, &Vote::label);
    if (!is_known) rows.push_back({first_of_set, row});
  }
  drop_copies(rows, joined, vocabulary, class_count, !earlier.empty(), observer);
  std::vector<uint32_t> kept(rows.size());
  std::ranges::transform(rows, kept.begin(), &LabelledRow::row);
  return {earlier.corrected_by(seen), joined.select(kept)};
}

}  // namespace dyad
