#include "core/input/corpus_builder.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/strings.h"
#include "core/input/limits.h"
#include "core/input/tokeniser.h"

namespace dyad {
namespace {

/// Sorts the items, and returns for each old place the new one.
template <class Item>
std::vector<uint32_t> sort_and_renumber(std::vector<Item>& items) {
  struct Placed {
    Item key;
    uint32_t place;
  };
  std::vector<Placed> sorted;
  sorted.reserve(items.size());
  for (uint32_t place = 0; place < items.size(); ++place) sorted.push_back({std::move(items[place]), place});
  if constexpr (std::is_integral_v<Item>) {
    HashSorter<Placed>().sort(sorted);
  } else {
    std::ranges::sort(sorted, {}, &Placed::key);
  }
  std::vector<uint32_t> places(items.size());
  for (uint32_t place = 0; place < items.size(); ++place) {
    items[place] = std::move(sorted[place].key);
    places[sorted[place].place] = place;
  }
  return places;
}

}  // namespace

void CorpusBuilder::add_label(const InputRecord& record) {
  row_labels_.push_back(label_numbers_.number(hash_bytes(record.label)));
  if (row_labels_.back() == labels_.size()) labels_.emplace_back(record.label);
  if (labels_.size() > limits::classes)
    fail_at(source_, record.line, "there are over {}; is the label in the right column?",
            count_of(limits::classes, "class", "classes"));
}

CorpusBuilder::Part& CorpusBuilder::part_with_room(size_t entries) {
  if (parts_.empty() || parts_.back().ids.size() + entries > parts_.back().ids.capacity()) {
    // Large parts go back to the system when they are freed.
    const size_t first = offsets_.back();
    const size_t room = std::max(entries, std::min(first, size_t{1} << 23));
    parts_.push_back({{}, {}, first});
    parts_.back().ids.reserve(room);
    parts_.back().values.reserve(room);
  }
  return parts_.back();
}

void CorpusBuilder::add(const TermBlock& block) {
  const std::vector<TermEntry>& entries = block.entries;
  Part& part = part_with_room(entries.size());
  for (size_t index = 0; index < block.records.size(); ++index) {
    const InputRecord& record = block.records[index];
    add_label(record);
    if (record.is_copy) continue;
    label_offsets_.push_back(row_labels_.size() - 1);
    if (keeps_text_) texts_.emplace_back(record.body);
    const size_t length = block.row(index).size();
    if (length == 0 && empty_rows++ == 0) first_empty_line = record.line;
    offsets_.push_back(offsets_.back() + length);
    for (size_t end = block.row_ends[index], at = end - length; at < end; ++at) {
      term_numbers_.prefetch(entries[std::min(at + 16, entries.size() - 1)].key);
      const uint32_t term = term_numbers_.number(entries[at].key);
      if (!block.names.empty() && term == names_.size()) names_.push_back(spelling_of(entries[at], block.names));
      part.ids.push_back(term);
      part.values.push_back(entries[at].value);
    }
  }
}

LabelledBatch CorpusBuilder::build(Content content, const Options& terms) && {
  std::vector<uint64_t> keys = std::exchange(term_numbers_, {}).keys();
  std::vector<uint32_t> columns;
  std::vector<uint32_t> classes;
  side_by_side({[&] { columns = sort_and_renumber(keys); }, [&] { classes = sort_and_renumber(labels_); }});
  ArrayBuilder<uint32_t> ids(offsets_.back());
  ArrayBuilder<float> values(offsets_.back());
  for (Part& part : parts_) {
    parallel_for(part.ids.size(), 1 << 19, [&](size_t at) {
      ids[part.first + at] = columns[part.ids[at]];
      values[part.first + at] = part.values[at];
    });
    part = {};
  }
  for (uint32_t& label : row_labels_) label = classes[label];
  std::vector<std::string_view> names(names_.size());
  parallel_for(names.size(), 1 << 16, [&](size_t term) { names[columns[term]] = names_[term]; });
  label_offsets_.push_back(row_labels_.size());
  if (label_offsets_.size() == row_labels_.size() + 1) label_offsets_ = std::vector<uint64_t>();
  return {{content, terms, Vocabulary(std::move(keys), StringTable::of(names)), StringTable::of(labels_), {}, {}},
          {.terms = {std::move(offsets_), std::move(ids).build(), std::move(values).build(),
                     static_cast<uint32_t>(columns.size())},
           .labels = {std::move(row_labels_), std::move(label_offsets_)},
           .texts = StringTable::keeping(std::move(texts_))}};
}

}  // namespace dyad
