#include "core/model/subset.h"

namespace dyad {
namespace {

/// Numbers the ids that are used, in order, and calls `keep` with each. The others get no_id.
template <class Keep>
std::vector<uint32_t> number_used(const Array<uint32_t>& used, size_t count, const Keep& keep) {
  std::vector<uint32_t> numbers(count, no_id);
  for (const uint32_t id : used) numbers[id] = 0;
  uint32_t next = 0;
  for (uint32_t id = 0; id < count; ++id) {
    if (numbers[id] == no_id) continue;
    numbers[id] = next++;
    keep(id);
  }
  return numbers;
}

}  // namespace

Subset::Subset(const LabelledBatch& all, std::span<const uint32_t> rows) : rows_{all.schema, {}} {
  const Batch chosen = all.batch.select(rows);
  const Vocabulary& vocabulary = all.schema.vocabulary;
  std::vector<uint64_t> keys;
  std::vector<std::string> names;
  columns_ = number_used(chosen.terms.ids, vocabulary.size(), [&](uint32_t column) {
    keys.push_back(vocabulary.keys()[column]);
    if (vocabulary.is_text()) names.push_back(vocabulary.name(column));
  });
  rows_.schema.vocabulary = {std::move(keys), StringTable::of(names)};
  rows_.batch = in_own_terms(chosen);

  std::vector<std::string_view> labels;
  const std::vector<uint32_t> classes = number_used(
      chosen.labels.ids, all.schema.labels.size(), [&](uint32_t label) { labels.push_back(all.schema.labels[label]); });
  rows_.schema.labels = StringTable::of(labels);
  std::vector<uint32_t> ids = chosen.labels.ids.to_vector();
  for (uint32_t& id : ids) id = classes[id];
  rows_.batch.labels = {std::move(ids), chosen.labels.offsets};
}

Batch Subset::in_own_terms(Batch others) const {
  SparseBuilder<float> builder;
  std::vector<uint32_t> unknown(others.size());
  for (size_t index = 0; index < others.size(); ++index) {
    const Row row = others.terms[index];
    for (size_t entry = 0; entry < row.size(); ++entry) {
      const uint32_t column = columns_[row.ids[entry]];
      if (column != no_id) builder.add(column, row.values[entry]);
      if (column == no_id) ++unknown[index];
    }
    builder.end_row();
  }
  others.terms = std::move(builder).build(rows_.schema.vocabulary.size());
  others.unknown_terms = std::move(unknown);
  others.labels = {};
  return others;
}

}  // namespace dyad
