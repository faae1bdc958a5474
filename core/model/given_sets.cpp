#include "core/model/given_sets.h"

#include <numeric>
#include <set>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/limits.h"

namespace dyad {

LabelLists lists_of(std::span<const std::string_view> labels, const SetSizes& sizes, size_t rows) {
  const std::vector<uint32_t> counts = sizes.value_or(std::vector<uint32_t>(labels.size(), 1));
  if (counts.size() != rows || std::accumulate(counts.begin(), counts.end(), size_t{0}) != labels.size())
    fail("each row needs one set of labels, not {} for {}", count_of(counts.size(), "set"), count_of(rows, "row"));
  LabelLists lists(rows);
  for (size_t row = 0; row < rows; ++row) {
    if (counts[row] == 0) lists[row].emplace_back();
    if (counts[row] > limits::row_labels) fail("row {} has over {}", row, count_of(limits::row_labels, "label"));
    for (const std::string_view label : labels.first(counts[row])) {
      if (label.empty()) fail("row {} has an empty label", row);
      if (std::ranges::count(lists[row], label) == 0) lists[row].push_back(label);
    }
    labels = labels.subspan(counts[row]);
  }
  return lists;
}

LabelledBatch labelled_batch_of(const MemoryRows& rows, std::span<const std::string_view> labels, const SetSizes& sizes,
                                const Options& terms, bool keeps_text, const Observer& observer) {
  if (!sizes) return labelled_batch_of(rows, labels, terms, keeps_text, observer);
  const LabelLists lists = lists_of(labels, sizes, size_of(rows));
  const std::vector<std::string_view> stand_ins(lists.size(), "set");
  std::set<std::string_view> names;
  for (const auto& list : lists) names.insert(list.begin(), list.end());
  LabelledBatch all = labelled_batch_of(rows, stand_ins, terms, keeps_text, observer);
  all.schema.labels = StringTable::of(names);
  all.schema.takes_sets = true;
  LabelSetsBuilder sets;
  for (const auto& list : lists) {
    std::vector<uint32_t> set;
    set.reserve(list.size());
    for (const std::string_view label : list) set.push_back(all.schema.labels.find(label));
    sets.add(set);
  }
  all.batch.labels = std::move(sets).build();
  return all;
}

BlockSets::BlockSets(const RecordBlock& block, const Batch& batch) {
  std::vector<uint32_t> firsts;
  for (uint32_t place = 0; place < block.records.size(); ++place) {
    if (!block.records[place].is_copy) firsts.push_back(place);
    labels.resize(firsts.size());
    bodies.resize(firsts.size(), block.records[place].body);
    labels.back().push_back(block.records[place].label);
  }
  rows = firsts.size() == batch.size() ? batch : batch.select(firsts);
}

}  // namespace dyad
