#include "core/model/merging.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "core/base/strings.h"
#include "core/model/filler_copies.h"

namespace dyad {
namespace {

struct LabelledRow {
  uint32_t label;
  uint32_t row;
};

std::vector<LabelledRow> leading_rows(const Batch& batch, std::span<const TextKey> keys, const SeenTexts& seen,
                                      uint32_t class_count) {
  std::vector<LabelledRow> leading;
  std::vector<LabelledRow> outvoted;
  std::vector<bool> has_row(class_count);
  for (uint32_t row = 0; row < batch.size(); ++row) {
    for (const uint32_t label : batch.labels[row]) {
      const bool leads = seen.leads(keys[row], label);
      (leads ? leading : outvoted).push_back({label, row});
      if (leads) has_row[label] = true;
    }
  }
  std::ranges::copy_if(outvoted, std::back_inserter(leading), [&](LabelledRow each) { return !has_row[each.label]; });
  return leading;
}

void keep_distinct(std::vector<LabelledRow>& rows, const Batch& batch, std::span<const TextKey> keys) {
  const auto identity = [&](LabelledRow each) { return std::pair(each.label, keys[each.row].terms); };
  std::ranges::sort(rows, [&](LabelledRow a, LabelledRow b) {
    return identity(a) != identity(b) ? identity(a) < identity(b) : batch[a.row].text < batch[b.row].text;
  });
  rows.erase(std::ranges::unique(rows, {}, identity).begin(), rows.end());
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

void report(const Batch& batch, const SeenTexts& seen, size_t copies, const Observer& observer) {
  const size_t texts = seen.text_count();
  if (texts < batch.size()) {
    observer.note(fmt::format("merged {}: {}, {} with more than one label",
                              count_of(batch.size() - texts, "repeated row"), count_of(texts, "distinct text"),
                              count_of(seen.disputed_count(), "text")));
  }
  if (copies > 0) {
    observer.note(fmt::format("{} only added a filler word to another of the same class, and counted as repeats",
                              count_of(copies, "text")));
  }
}

}  // namespace

MergedRows merge_rows(const Batch& batch, const Vocabulary& vocabulary, uint32_t class_count, const SeenTexts& earlier,
                      const Observer& observer) {
  const std::vector<TextKey> keys = keys_of(batch, vocabulary);
  const SeenTexts seen = SeenTexts::count(batch, keys);
  std::vector<LabelledRow> rows = leading_rows(batch, keys, seen, class_count);
  std::erase_if(rows, [&](LabelledRow each) { return earlier.leads(keys[each.row], each.label); });
  keep_distinct(rows, batch, keys);

  std::vector<ClassRow> terms;
  terms.reserve(rows.size());
  for (const LabelledRow each : rows) terms.push_back({each.label, batch.terms[each.row]});
  const std::vector<bool> is_copy = filler_copies(terms, vocabulary.word_count());
  std::vector<LabelledRow> originals;
  for (size_t place = 0; place < rows.size(); ++place) {
    if (!is_copy[place]) originals.push_back(rows[place]);
  }
  report(batch, seen, rows.size() - originals.size(), observer);
  return {earlier.corrected_by(seen), batch_of(batch, originals)};
}

}  // namespace dyad
