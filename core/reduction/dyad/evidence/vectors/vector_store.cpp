#include "core/reduction/dyad/evidence/vectors/vector_store.h"

#include <algorithm>
#include <locale>
#include <numeric>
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

/// `order` lists rows of the job's data.
template <class Job>
ByteVectors centred_rows(const Job& job, std::span<const uint32_t> order, const Whitening& whitening) {
  return {order.size(), whitening.size(),
          [&](size_t place, std::span<float> row) { whitening.centre(job.document(order[place]).vector, row); }};
}

std::vector<uint32_t> first_numbers(size_t count) {
  std::vector<uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// Gives the store its classes. `sets` are those of its rows, which must be ordered by class unless they have offsets.
void find_classes(const LabelSets& sets, uint32_t class_count, VectorStore& store) {
  if (!sets.offsets.empty()) store.sets = sets;
  const ClassMembers members(sets, class_count);
  std::vector<uint32_t> starts = {0};
  for (uint32_t label = 0; label < class_count; ++label) starts.push_back(starts.back() + members[label].size());
  store.first_row = std::move(starts);
  store.centroids = {class_count, store.whitening.size(), [&](size_t label, std::span<float> mean) {
                       for (const uint32_t row : members[label])
                         store.rows.add_to(row, 1 / static_cast<float>(store.size_of(label)), mean);
                       store.whitening.whiten(mean);
                     }};
}

/// A row of an updated store.
struct KeptRow {
  const ByteVectors* vectors;
  uint32_t place;
  std::vector<uint32_t> labels;
  std::string text;
};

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
  if (has_sets()) return sets[row][0];
  return std::upper_bound(first_row.begin(), first_row.end(), row) - first_row.begin() - 1;
}

VectorStore VectorStore::learn(const LearningJob& job) {
  const TrainingJob& training = job.training;
  training.observer.progress("whitening", 0, 0);
  VectorStore store;
  store.whitening = Whitening::fit(training.batch, training.data.class_count);
  const Dataset& data = training.data;
  std::vector<uint32_t> order = first_numbers(data.size());
  if (!data.has_sets()) std::ranges::stable_sort(order, {}, [&](uint32_t row) { return data.labels[row]; });
  store.place_of_row.resize(order.size());
  std::vector<std::string> texts;
  std::vector<uint32_t> firsts;
  for (uint32_t place = 0; place < order.size(); ++place) {
    store.place_of_row[order[place]] = place;
    texts.push_back(beginning_of(training.document(order[place]).text));
    firsts.push_back(data.labels_of(order[place])[0]);
  }
  store.texts = table_of_shown(texts);
  store.rows = centred_rows(training, order, store.whitening);
  store.whitened_rows = {order.size(), store.whitening.size(), [&](size_t place, std::span<float> row) {
                           store.rows.add_to(place, 1, row);
                           store.whitening.whiten(row);
                         }};
  const LabelSets first_labels{Array<uint32_t>(std::move(firsts))};
  find_classes(data.has_sets() ? data.label_sets() : first_labels, data.class_count, store);
  store.labels = label_vectors(training.schema, store.whitening, {}, {}, training.observer);
  return store;
}

std::shared_ptr<const Learned> VectorStore::updated(const UpdateJob& job, const ClassIndex& /*index*/) const {
  const ByteVectors added = centred_rows(job, first_numbers(job.added.size()), whitening);
  std::unordered_set<uint64_t> corrected;
  for (size_t row = 0; row < added.count(); ++row) {
    if (added.length(row) > 0) corrected.insert(hash_items(added.bytes(row)));
  }

  std::vector<KeptRow> kept;
  for (uint32_t row = 0; row < rows.count(); ++row) {
    const uint32_t first = label_of(row);
    std::vector<uint32_t> set = renumbered_set(has_sets() ? sets[row] : std::span(&first, 1), job.class_of_old);
    if (!set.empty() && !corrected.contains(hash_items(rows.bytes(row))))
      kept.push_back({&rows, row, std::move(set), std::string(text_of(row))});
  }
  for (uint32_t row = 0; row < added.count(); ++row) {
    const std::span<const uint32_t> set = job.added.labels_of(row);
    kept.push_back({&added, row, {set.begin(), set.end()}, beginning_of(job.document(row).text)});
  }
  if (!has_sets()) std::ranges::stable_sort(kept, {}, &KeptRow::labels);

  const auto store = std::make_shared<VectorStore>();
  store->whitening = whitening;
  store->rows = {kept.size(), whitening.size(),
                 [&](size_t place, std::span<float> row) { kept[place].vectors->add_to(kept[place].place, 1, row); }};
  LabelSetsBuilder all_sets;
  std::vector<std::string> all_texts;
  for (KeptRow& row : kept) {
    all_sets.add(row.labels);
    all_texts.push_back(std::move(row.text));
  }
  store->texts = table_of_shown(all_texts);
  const LabelSets all_labels = std::move(all_sets).build();
  find_classes(has_sets() ? all_labels : LabelSets{all_labels.ids}, job.added.class_count, *store);
  // The scorer knows what a label's meaning is worth only if it learned from some.
  if (labels.count() > 0) store->labels = label_vectors(job.schema, whitening, labels, job.old_classes(), {});
  return store;
}

void VectorStore::save(ModelWriter& writer) const {
  whitening.save(writer, "vectors.whitening");
  rows.save(writer, "vectors.rows");
  writer.put_array("vectors.first_row", first_row);
  sets.save(writer, "vectors.sets");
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
  store.sets = LabelSets::load(reader, "vectors.sets", store.rows.count(), stored.class_count);
  reader.require(
      store.first_row[0] == 0 && std::ranges::is_sorted(store.first_row) &&
          store.first_row[stored.class_count] == (store.has_sets() ? store.sets.ids.size() : store.rows.count()),
      "vectors.first_row");
  store.texts = ColdStrings::load(reader, "vectors.texts");
  reader.require(store.texts.size() == 0 || store.texts.size() == store.rows.count(), "vectors.texts");
  store.centroids = ByteVectors::load(reader, "vectors.centroids", stored.vector_size);
  reader.require(store.centroids.count() == stored.class_count, "vectors.centroids");
  store.labels = ByteVectors::load(reader, "vectors.labels", stored.vector_size);
  reader.require(store.labels.count() == 0 || store.labels.count() == stored.class_count, "vectors.labels");
  return store;
}

}  // namespace dyad
