#include "core/reduction/dyad/evidence/rows/row_store.h"

#include <algorithm>
#include <set>

#include "core/input/corpus.h"
#include "core/reduction/dyad/evidence/rows/shown_texts.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

/// That of a model which does not store it.
constexpr uint32_t unstated_reach = 1500;
constexpr uint32_t unstated_reach_with_sets = 6000;

RowStore::Kinds kinds_of(const Schema* schema, uint32_t term_count) {
  if (schema == nullptr) return {term_count, term_count};
  return {schema->vocabulary.word_count(), schema->vocabulary.first_gram()};
}

/// Calls `add(place)` for the `most` greatest weights, in their order. Of equal ones the first are taken.
template <class Add>
void take_heaviest(std::span<const float> weights, size_t most, const Add& add) {
  float least = 0;
  size_t ties = weights.size();
  if (weights.size() > most) {
    std::vector<float> order(weights.begin(), weights.end());
    std::nth_element(order.data(), &order[most - 1], order.data() + order.size(), std::greater());
    least = order[most - 1];
    ties = std::count(order.data(), &order[most], least);
  }
  for (size_t place = 0; place < weights.size(); ++place) {
    const bool is_tie = weights[place] == least && ties > 0;
    if (weights[place] > least || is_tie) add(place);
    if (is_tie) --ties;
  }
}

RoundedRows heaviest_terms(const SparseRows& counts, const Weighting& weighting, size_t most) {
  PerThread<std::vector<float>> weights;
  const auto size_of = [&](size_t index) { return std::min(counts[index].size(), most); };
  return RoundedRows::build(counts.size(), counts.columns, size_of, [&](size_t index, const auto& add) {
    const Row row = weighting.apply(counts[index], weights.local());
    take_heaviest(row.values, size_of(index),
                  [&](size_t entry) { add(RoundedEntry::of(row.ids[entry], row.values[entry])); });
  });
}

std::vector<uint32_t> ids_of(RoundedRow row) {
  std::vector<uint32_t> ids(row.size());
  for (size_t place = 0; place < row.size(); ++place) ids[place] = row[place].id();
  return ids;
}

void take_labels(const LabelSets& sets, RowStore& store) {
  std::vector<uint32_t> firsts(sets.size());
  for (size_t row = 0; row < firsts.size(); ++row) firsts[row] = sets[row][0];
  store.labels = PackedNumbers::of(firsts);
  if (!sets.offsets.empty()) store.sets = sets;
}

bool is_great(const RowStore& store) {
  return !store.has_sets() && store.rows.size() >= tuning.rows.fewest_rows_of_great_set;
}

uint32_t reach_for(const RowStore& store) {
  if (store.has_sets()) return tuning.sets.most_reached;
  if (is_great(store)) return tuning.rows.most_reached_in_great_set;
  const bool is_small = store.rows.entry_count() <= tuning.rows.most_terms_of_small_set;
  return is_small ? tuning.rows.most_reached_in_small_set : tuning.rows.most_reached;
}

RoundedRows postings_of(const RowStore& store) {
  const uint32_t most_listed = is_great(store) ? tuning.rows.most_listed_in_great_set : store.most_reached;
  return store.rows.transposed(most_listed, tuning.rows.rows_of_common_term);
}

}  // namespace

RowStore RowStore::learn(const TrainingJob& job, const Weighting& weighting) {
  RowStore store;
  store.most_terms = job.options.integer("row_terms");
  store.rows = heaviest_terms(job.data.rows, weighting, store.most_terms);
  take_labels(job.data.label_sets(), store);
  store.most_reached = reach_for(store);
  store.postings = postings_of(store);
  std::vector<std::string> texts(job.batch.texts.size() > 0 ? job.data.size() : 0);
  constexpr size_t rows_a_piece = 1024;
  parallel_for(texts.size(), rows_a_piece, [&](size_t row) { texts[row] = beginning_of(job.document(row).text); });
  store.texts = table_of_shown(texts);
  store.kinds = kinds_of(job.schema, job.data.term_count());
  return store;
}

std::shared_ptr<const Learned> RowStore::updated(const UpdateJob& job, const ClassIndex& index) const {
  const RoundedRows added = heaviest_terms(job.added.rows, index.weighting, most_terms);
  std::set<std::vector<uint32_t>> corrected;
  for (size_t row = 0; row < added.size(); ++row) corrected.insert(ids_of(added[row]));

  std::vector<RoundedRow> all;
  LabelSetsBuilder all_sets;
  std::vector<std::string> all_texts;
  for (size_t row = 0; row < rows.size(); ++row) {
    const uint32_t first = label_of(row);
    const std::vector<uint32_t> set = renumbered_set(has_sets() ? sets[row] : std::span(&first, 1), job.class_of_old);
    std::vector<uint32_t> terms = ids_of(rows[row]);
    for (uint32_t& term : terms) term = job.column_of_old[term];
    if (set.empty() || corrected.contains(terms) || std::ranges::count(terms, no_id) > 0) continue;
    all.push_back(rows[row]);
    all_sets.add(set);
    all_texts.emplace_back(text_of(row));
  }
  const size_t old_rows = all.size();
  for (size_t row = 0; row < added.size(); ++row) {
    all.push_back(added[row]);
    all_sets.add(job.added.labels_of(row));
    all_texts.push_back(beginning_of(job.document(row).text));
  }
  LabelSets all_labels = std::move(all_sets).build();
  if (!has_sets()) all_labels.offsets = {};

  const auto store = std::make_shared<RowStore>();
  const auto size_of = [&](size_t row) { return all[row].size(); };
  store->rows = RoundedRows::build(all.size(), added.columns(), size_of, [&](size_t row, const auto& add) {
    for (size_t place = 0; place < all[row].size(); ++place) {
      const RoundedEntry entry = all[row][place];
      add(row < old_rows ? entry.with_id(job.column_of_old[entry.id()]) : entry);
    }
  });
  take_labels(all_labels, *store);
  store->most_reached = most_reached;
  store->most_terms = most_terms;
  store->postings = postings_of(*store);
  store->texts = table_of_shown(all_texts);
  store->kinds = kinds_of(job.schema, job.added.term_count());
  return store;
}

void RowStore::save(ModelWriter& writer) const {
  rows.save(writer, "rows.terms");
  postings.save(writer, "rows.postings");
  labels.save(writer, "rows.labels");
  sets.save(writer, "rows.sets");
  texts.save(writer, "rows.texts");
  writer.put_value("rows.kinds", kinds);
  writer.put_value("rows.most_reached", most_reached);
}

RowStore RowStore::load(const StoredModel& stored) {
  const ModelReader& reader = stored.reader;
  RowStore store;
  store.labels = PackedNumbers::load(reader, "rows.labels");
  reader.require(store.labels.are_below(stored.class_count), "rows.labels");
  store.sets = LabelSets::load(reader, "rows.sets", store.labels.size(), stored.class_count);
  store.rows = RoundedRows::load(reader, "rows.terms", store.labels.size(), stored.term_count);
  store.postings = RoundedRows::load(reader, "rows.postings", stored.term_count, store.labels.size());
  store.texts = ColdStrings::load(reader, "rows.texts");
  reader.require(store.texts.size() == 0 || store.texts.size() == store.labels.size(), "rows.texts");
  store.kinds = reader.value<Kinds>("rows.kinds");
  store.most_reached = store.has_sets() ? unstated_reach_with_sets : unstated_reach;
  if (reader.has("rows.most_reached")) store.most_reached = reader.value<uint32_t>("rows.most_reached");
  store.most_terms = stored.options.integer("row_terms");
  return store;
}

}  // namespace dyad
