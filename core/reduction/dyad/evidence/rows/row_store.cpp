#include "core/reduction/dyad/evidence/rows/row_store.h"

#include <algorithm>
#include <set>

#include "core/base/strings.h"
#include "core/input/corpus.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

RowStore::Kinds kinds_of(const Schema* schema, uint32_t term_count) {
  if (schema == nullptr) return {term_count, term_count};
  return {schema->vocabulary.word_count(), schema->vocabulary.first_gram()};
}

SparseRows heaviest_terms(const SparseRows& counts, const Weighting& weighting) {
  constexpr size_t rows_a_piece = 1024;
  PerThread<std::vector<float>> weights;
  PerThread<std::vector<float>> orders;
  return build_rows<float>(counts.size(), counts.columns, rows_a_piece, [&](size_t index, auto& builder) {
    const Row row = weighting.apply(counts[index], weights.local());
    constexpr auto most = static_cast<ptrdiff_t>(tuning.rows.most_terms);
    float least = 0;
    ptrdiff_t ties = most;
    if (std::ssize(row.ids) > most) {
      std::vector<float>& order = orders.local();
      order.assign(row.values.begin(), row.values.end());
      std::nth_element(order.begin(), order.begin() + most - 1, order.end(), std::greater());
      least = order[most - 1];
      ties = std::count(order.begin(), order.begin() + most, least);
    }
    for (size_t entry = 0; entry < row.size(); ++entry) {
      const bool is_tie = row.values[entry] == least && ties > 0;
      if (row.values[entry] > least || is_tie) builder.add(row.ids[entry], row.values[entry]);
      if (is_tie) --ties;
    }
  });
}

/// With one space between words, and cut between letters.
std::string beginning_of(std::string_view text) {
  std::string start;
  for (std::string_view word = take_token(text); !word.empty() && start.size() < tuning.rows.shown_bytes;
       word = take_token(text))
    start.append(start.empty() ? "" : " ").append(word);
  size_t size = std::min(start.size(), tuning.rows.shown_bytes);
  while (size > 0 && (start[size] & 0xC0) == 0x80) --size;
  return start.substr(0, size);
}

void add_texts(const Batch& batch, std::vector<std::string>& texts) {
  for (size_t row = 0; row < batch.labels.ids.size(); ++row)
    texts.push_back(beginning_of(batch.document_of_label(row).text));
}

}  // namespace

RowStore RowStore::learn(const TrainingJob& job, const Weighting& weighting) {
  RowStore store;
  store.rows = heaviest_terms(job.data.rows, weighting);
  store.postings = transpose(store.rows);
  store.labels = job.data.labels;
  std::vector<std::string> texts;
  add_texts(job.batch, texts);
  store.texts = StringTable::of(texts);
  store.kinds = kinds_of(job.schema, job.data.term_count());
  return store;
}

std::shared_ptr<const Learned> RowStore::updated(const UpdateJob& job, const ClassIndex& index) const {
  const SparseRows added = heaviest_terms(job.added.rows, index.weighting);
  std::set<std::vector<uint32_t>> corrected;
  for (size_t row = 0; row < added.size(); ++row) corrected.emplace(added[row].ids.begin(), added[row].ids.end());

  SparseBuilder<float> all;
  std::vector<uint32_t> all_labels;
  std::vector<std::string> all_texts;
  std::vector<uint32_t> terms;
  for (size_t row = 0; row < rows.size(); ++row) {
    const uint32_t label = job.class_of_old[labels[row]];
    terms.clear();
    for (const uint32_t term : rows[row].ids) terms.push_back(job.column_of_old[term]);
    if (label == no_id || corrected.contains(terms) || std::ranges::count(terms, no_id) > 0) continue;
    all.add_row({terms, rows[row].values});
    all_labels.push_back(label);
    all_texts.emplace_back(texts[row]);
  }
  all.add_rows(added);
  all_labels.insert(all_labels.end(), job.added.labels.begin(), job.added.labels.end());
  add_texts(job.batch, all_texts);

  const auto store = std::make_shared<RowStore>();
  store->rows = std::move(all).build(job.added.term_count());
  store->postings = transpose(store->rows);
  store->labels = std::move(all_labels);
  store->texts = StringTable::of(all_texts);
  store->kinds = kinds_of(job.schema, job.added.term_count());
  return store;
}

void RowStore::save(ModelWriter& writer) const {
  rows.save(writer, "rows.terms");
  postings.save(writer, "rows.postings");
  writer.put_array("rows.labels", labels);
  texts.save(writer, "rows.texts");
  writer.put_value("rows.kinds", kinds);
}

RowStore RowStore::load(const StoredModel& stored) {
  const ModelReader& reader = stored.reader;
  RowStore store;
  store.labels = reader.array<uint32_t>("rows.labels");
  reader.require(std::ranges::all_of(store.labels, [&](uint32_t label) { return label < stored.class_count; }),
                 "rows.labels");
  store.rows = SparseRows::load(reader, "rows.terms", store.labels.size(), stored.term_count);
  store.postings = SparseRows::load(reader, "rows.postings", stored.term_count, store.labels.size());
  store.texts = StringTable::load(reader, "rows.texts");
  reader.require(store.texts.size() == store.labels.size(), "rows.texts");
  store.kinds = reader.value<Kinds>("rows.kinds");
  return store;
}

}  // namespace dyad
