#include "core/reduction/dyad/evidence/vectors/vector_store.h"

#include <algorithm>
#include <locale>
#include <unordered_set>

#include "core/base/hash.h"
#include "core/base/strings.h"
#include "core/model/row_vectors.h"
#include "core/reduction/dyad/evidence/rows/shown_texts.h"

namespace dyad {
namespace {

/// Shorter runs of letters are parts of codes.
constexpr size_t shortest_word = 3;

bool is_letter(char byte) { return std::isalpha(byte, std::locale::classic()) || (byte & 0x80) != 0; }

/// Each label of the batch is a row, and `order` lists them.
ByteVectors centred_rows(const Batch& batch, std::span<const uint32_t> order, const Whitening& whitening) {
  return {order.size(), whitening.size(), [&](size_t place, std::span<float> row) {
            whitening.centre(batch.document_of_label(order[place]).vector, row);
          }};
}

ByteVectors centroids_of(const VectorStore& store) {
  return {store.first_row.size() - 1, store.whitening.size(), [&](size_t label, std::span<float> mean) {
            for (uint32_t row = store.first_row[label]; row < store.first_row[label + 1]; ++row)
              store.rows.add_to(row, 1 / static_cast<float>(store.size_of(label)), mean);
            store.whitening.whiten(mean);
          }};
}

/// `old_of` has each class's number among `old`, or no_id. A taxonomy's labels are codes, and its names are rows.
ByteVectors label_vectors(const Schema* schema, const Whitening& whitening, const ByteVectors& old,
                          std::span<const uint32_t> old_of, const Observer& observer) {
  if (schema == nullptr || !schema->embedder || (schema->classes.size() > 0 && old.count() == 0)) return {};
  const auto is_known = [&](size_t label) { return old.count() > 0 && old_of[label] != no_id; };
  std::vector<std::string> words(schema->labels.size());
  for (size_t label = 0; label < words.size(); ++label) {
    if (!is_known(label)) words[label] = words_of_label(schema->labels[label]);
  }
  const bool has_words = !std::ranges::all_of(words, &std::string::empty);
  if (old.count() == 0 && !has_words) return {};
  // An update that only removes classes needs no encoder.
  const DenseRows vectors = has_words ? vectors_of(StringTable::of(words), *schema, observer) : DenseRows();
  return {words.size(), whitening.size(), [&](size_t label, std::span<float> vector) {
            if (is_known(label)) return old.add_to(old_of[label], 1, vector);
            if (!has_words) return;
            whitening.centre(vectors[label], vector);
            whitening.whiten(vector);
          }};
}

}  // namespace

std::string words_of_label(std::string_view label) {
  std::vector<std::string> words;
  while (!label.empty()) {
    const size_t end = std::ranges::find_if_not(label, is_letter) - label.begin();
    const bool is_in_code = end < label.size() && is_digit(label[end]);
    // One letter alone is a mark, as in "dog.n.01".
    if (end > 1 && !is_in_code) words.emplace_back(label.substr(0, end));
    label.remove_prefix(std::min(end + 1, label.size()));
  }
  const bool has_word =
      std::ranges::any_of(words, [](const std::string& word) { return word.size() >= shortest_word; });
  return has_word ? join(words, " ") : "";
}

uint32_t VectorStore::label_of(uint32_t row) const {
  return std::upper_bound(first_row.begin(), first_row.end(), row) - first_row.begin() - 1;
}

VectorStore VectorStore::learn(const LearningJob& job) {
  const TrainingJob& training = job.training;
  training.observer.progress("whitening", 0, 0);
  VectorStore store;
  store.whitening = Whitening::fit(training.batch, training.data.class_count);
  std::vector<uint32_t> order;
  std::vector<uint32_t> starts = {0};
  for (uint32_t label = 0; label < training.data.class_count; ++label) {
    std::ranges::copy(job.members[label], std::back_inserter(order));
    starts.push_back(order.size());
  }
  store.first_row = std::move(starts);
  store.place_of_row.resize(order.size());
  std::vector<std::string> texts;
  for (uint32_t place = 0; place < order.size(); ++place) {
    store.place_of_row[order[place]] = place;
    texts.push_back(beginning_of(training.batch.document_of_label(order[place]).text));
  }
  store.texts = table_of_shown(texts);
  store.rows = centred_rows(training.batch, order, store.whitening);
  store.whitened_rows = {order.size(), store.whitening.size(), [&](size_t place, std::span<float> row) {
                           store.rows.add_to(place, 1, row);
                           store.whitening.whiten(row);
                         }};
  store.centroids = centroids_of(store);
  store.labels = label_vectors(training.schema, store.whitening, {}, {}, training.observer);
  return store;
}

std::shared_ptr<const Learned> VectorStore::updated(const UpdateJob& job, const ClassIndex& /*index*/) const {
  std::vector<uint32_t> in_order(job.added.size());
  std::iota(in_order.begin(), in_order.end(), 0);
  const ByteVectors added = centred_rows(job.batch, in_order, whitening);
  std::unordered_set<uint64_t> corrected;
  for (size_t row = 0; row < added.count(); ++row) {
    if (added.length(row) > 0) corrected.insert(hash_items(added.bytes(row)));
  }

  const std::vector<uint32_t> old_of = job.old_classes();
  const ClassMembers members(job.added);
  std::vector<std::pair<const ByteVectors*, uint32_t>> sources;
  std::vector<std::string> all_texts;
  std::vector<uint32_t> starts = {0};
  for (uint32_t label = 0; label < old_of.size(); ++label) {
    const uint32_t old = old_of[label];
    for (uint32_t own = 0; old != no_id && own < size_of(old); ++own) {
      const uint32_t row = first_row[old] + own;
      if (corrected.contains(hash_items(rows.bytes(row)))) continue;
      sources.emplace_back(&rows, row);
      all_texts.emplace_back(text_of(row));
    }
    for (const uint32_t row : members[label]) {
      sources.emplace_back(&added, row);
      all_texts.push_back(beginning_of(job.batch.document_of_label(row).text));
    }
    starts.push_back(sources.size());
  }
  const auto store = std::make_shared<VectorStore>();
  store->whitening = whitening;
  store->rows = {sources.size(), whitening.size(), [&](size_t place, std::span<float> row) {
                   sources[place].first->add_to(sources[place].second, 1, row);
                 }};
  store->first_row = std::move(starts);
  store->texts = table_of_shown(all_texts);
  store->centroids = centroids_of(*store);
  // The scorer knows what a label's meaning is worth only if it learned from some.
  if (labels.count() > 0) store->labels = label_vectors(job.schema, whitening, labels, old_of, {});
  return store;
}

void VectorStore::save(ModelWriter& writer) const {
  whitening.save(writer, "vectors.whitening");
  rows.save(writer, "vectors.rows");
  writer.put_array("vectors.first_row", first_row);
  texts.save(writer, "vectors.texts");
  centroids.save(writer, "vectors.centroids");
  labels.save(writer, "vectors.labels");
}

VectorStore VectorStore::load(const StoredModel& stored) {
  const ModelReader& reader = stored.reader;
  VectorStore store;
  store.whitening = Whitening::load(reader, "vectors.whitening", stored.vector_size);
  store.rows = ByteVectors::load(reader, "vectors.rows", stored.vector_size);
  store.first_row = reader.array<uint32_t>("vectors.first_row", size_t{stored.class_count} + 1);
  reader.require(store.first_row[0] == 0 && std::ranges::is_sorted(store.first_row) &&
                     store.first_row[stored.class_count] == store.rows.count(),
                 "vectors.first_row");
  store.texts = StringTable::load(reader, "vectors.texts");
  reader.require(store.texts.size() == 0 || store.texts.size() == store.rows.count(), "vectors.texts");
  store.centroids = ByteVectors::load(reader, "vectors.centroids", stored.vector_size);
  reader.require(store.centroids.count() == stored.class_count, "vectors.centroids");
  store.labels = ByteVectors::load(reader, "vectors.labels", stored.vector_size);
  reader.require(store.labels.count() == 0 || store.labels.count() == stored.class_count, "vectors.labels");
  return store;
}

}  // namespace dyad
