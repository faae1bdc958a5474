#include "core/model/update.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/model/merging.h"
#include "core/model/row_vectors.h"
#include "core/model/taxonomy_training.h"

namespace dyad {
namespace {

/// Two sorted lists as one, with the new place of every item of each; no_id for an old item that is dropped.
struct Merge {
  std::vector<uint32_t> of_old;
  std::vector<uint32_t> of_added;
  uint32_t size = 0;

  template <class List>
  Merge(const List& old, const std::vector<bool>& is_kept, const List& added) : of_old(old.size(), no_id) {
    for (size_t in_old = 0; in_old < old.size() || of_added.size() < added.size();) {
      const size_t in_added = of_added.size();
      const bool takes_old = in_added == added.size() || (in_old < old.size() && old[in_old] <= added[in_added]);
      const bool takes_added = in_old == old.size() || (in_added < added.size() && added[in_added] <= old[in_old]);
      const bool keeps_old = takes_old && is_kept[in_old];
      if (keeps_old) of_old[in_old] = size;
      if (takes_added) of_added.push_back(size);
      in_old += takes_old ? 1 : 0;
      size += keeps_old || takes_added ? 1 : 0;
    }
  }

  template <class Item, class Old, class Added>
  std::vector<Item> gather(const Old& old_item, const Added& added_item) const {
    std::vector<Item> items(size);
    for (uint32_t place = 0; place < of_added.size(); ++place) items[of_added[place]] = added_item(place);
    for (uint32_t place = 0; place < of_old.size(); ++place) {
      if (of_old[place] != no_id) items[of_old[place]] = old_item(place);
    }
    return items;
  }
};

std::vector<bool> kept_classes(const StringTable& labels, const std::vector<std::string>& removed) {
  std::vector<bool> is_kept(labels.size(), true);
  for (const std::string& label : removed) is_kept[labels.find(label)] = false;
  return is_kept;
}

Vocabulary merge_vocabularies(const Merge& terms, const Vocabulary& old, const Vocabulary& added) {
  std::vector<std::string> names;
  if (old.is_text())
    names = terms.gather<std::string>([&](uint32_t term) { return old.name(term); },
                                      [&](uint32_t term) { return added.name(term); });
  return {terms.gather<uint64_t>([&](uint32_t term) { return old.keys()[term]; },
                                 [&](uint32_t term) { return added.keys()[term]; }),
          StringTable::of(names)};
}

std::vector<uint32_t> renumbered(const Array<uint32_t>& ids, const std::vector<uint32_t>& numbers) {
  std::vector<uint32_t> changed = ids.to_vector();
  for (uint32_t& id : changed) id = numbers[id];
  return changed;
}

Classifier extended(const Classifier& old, const LabelledBatch& added, const std::vector<std::string>& removed,
                    const Observer& observer) {
  const Updater& updater = *old.model->updater();
  const SparseRows& rows = added.batch.terms;
  if (old.model->weighting().expects_counts() && !holds_counts(rows))
    fail("the model was trained on counts, but the new values are not counts");
  const std::vector<bool> is_kept = kept_classes(old.schema.labels, removed);
  const Merge classes(old.schema.labels, is_kept, added.schema.labels);
  const Merge terms(old.schema.vocabulary.keys(), updater.terms_of(is_kept), added.schema.vocabulary.keys());
  const uint32_t first_label = std::max(old.schema.first_label(), added.schema.first_label());
  if (classes.size == first_label || (terms.size == 0 && old.schema.vector_size == 0))
    fail("nothing would be left of the model");

  Batch batch = added.batch;
  batch.terms = {rows.offsets, renumbered(rows.ids, terms.of_added), rows.values, terms.size};
  batch.labels.ids = renumbered(batch.labels.ids, classes.of_added);
  std::vector<uint32_t> sizes = classes.gather<uint32_t>([&](uint32_t label) { return old.class_sizes[label]; },
                                                         [](uint32_t /*label*/) { return 0; });
  for (const uint32_t label : batch.labels.ids) ++sizes[label];

  Classifier updated = old;
  updated.schema.vocabulary = merge_vocabularies(terms, old.schema.vocabulary, added.schema.vocabulary);
  updated.schema.labels =
      StringTable::of(classes.gather<std::string_view>([&](uint32_t label) { return old.schema.labels[label]; },
                                                       [&](uint32_t label) { return added.schema.labels[label]; }));
  updated.class_sizes = std::move(sizes);
  if (old.set_rows || batch.labels.ids.size() > batch.size()) updated.set_rows = old.training_rows() + batch.size();
  if (added.schema.classes.size() > 0) updated.schema.classes = added.schema.classes;
  if (old.method->merges_repeats) {
    MergedRows merged = (old.schema.takes_sets ? merge_sets : merge_rows)(
        batch, updated.schema.vocabulary, classes.size, old.seen.renumbered(classes.of_old), observer);
    updated.seen = std::move(merged.seen);
    batch = std::move(merged.distinct);
  }
  batch = embedded(std::move(batch), old.schema, observer);
  const Dataset data = batch.dataset(classes.size, old.schema.takes_sets);
  updated.model = updater.update({data, terms.of_old, classes.of_old, old.options, old.seed, batch, &updated.schema});
  if (const std::string why = updated.model->why_outgrown(); !why.empty()) observer.warn(why);
  return updated;
}

Classifier trained_again(const Classifier& old, const CodedRows& coded, const LabelledBatch& added,
                         const std::vector<std::string>& removed, const Observer& observer) {
  Schema schema = old.schema;
  if (schema.text_columns.empty()) {
    schema.label_column = added.schema.label_column;
    schema.text_columns = added.schema.text_columns;
  }
  if (added.schema.classes.size() > 0) schema.classes = added.schema.classes;
  Classifier updated =
      train_on_taxonomy(*old.method, schema,
                        corrected(coded, coded_rows_of(added).within(schema.classes, observer), removed, schema.terms),
                        old.options, old.seed, observer);
  updated.annotation = old.annotation;
  if (!old.calibration.checked.empty())
    observer.warn("the model was trained again, so its calibration is gone; its thresholds now rest on the coded rows");
  return updated;
}

}  // namespace

void require_updatable(const Classifier& classifier) {
  if (classifier.model->updater() == nullptr) {
    fail("a '{}' model cannot be updated; train again, or use --method dyad", classifier.method->name);
  }
}

Classifier update_batch(const Classifier& old, const LabelledBatch& added, const std::vector<std::string>& removed,
                        const Observer& observer) {
  require_updatable(old);
  require_usable(*old.method, added.batch);
  if (added.batch.labels.size() != added.batch.size()) fail("the new rows have no labels");
  if (added.schema.takes_sets && !old.schema.takes_sets)
    fail("the model takes one label a row; train again with --multi-label set, or leave that out here");
  if (added.batch.size() > 0) old.schema.require_content(added.schema.content);
  if (added.batch.size() > 0 || added.schema.classes.size() > 0)
    require_fitting_vectors(added.batch.vectors, old.schema);
  for (const std::string& label : removed) {
    if (label.empty() || old.schema.labels.find(label) == no_id)
      throw Error(unknown_name("class", label, old.schema.label_list()));
  }
  if (old.coded) return trained_again(old, *old.coded, added, removed, observer);
  if (added.schema.classes.size() == 0) return extended(old, added, removed, observer);
  old.schema.require_content(Content::text);
  Schema schema = old.schema;
  schema.classes = added.schema.classes;
  observer.note(
      "the taxonomy's names are added as rows; train with --taxonomy to use its descriptions and parents too");
  const CodedRows coded = corrected({}, coded_rows_of(added).within(schema.classes, observer), removed, schema.terms);
  return extended(old, with_names(coded, schema, /*weighs_rows=*/true), removed, observer);
}

Classifier update(const Classifier& old, const Corpus& added, const std::vector<std::string>& removed) {
  return update_batch(old, LabelledBatch::of(added), removed);
}

Classifier update_from_memory(const Classifier& old, const MemoryRows& rows, std::span<const std::string_view> labels,
                              const std::vector<std::string>& removed, const Observer& observer,
                              std::vector<float> weights, const ClassTable& taxonomy, const DenseRows& vectors,
                              const SetSizes& set_sizes) {
  LabelledBatch added;
  if (!labels.empty() || size_of(rows) > 0)
    added = labelled_batch_of(rows, labels, set_sizes, old.schema.terms, old.method->reads_text, observer);
  added.schema.classes = taxonomy;
  added.batch.weights = std::move(weights);
  added.batch.vectors = vectors;
  return update_batch(old, added, removed, observer);
}

}  // namespace dyad
