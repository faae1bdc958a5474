#pragma once

#include <string>

#include "core/base/observer.h"
#include "core/data/batch.h"
#include "core/data/class_table.h"
#include "core/data/embedder.h"
#include "core/data/vocabulary.h"
#include "core/input/read_options.h"
#include "core/input/record_block.h"

namespace dyad {

/// What the numbers of a Dataset stand for, and how to make more rows like it. Every model carries one.
struct Schema {
  Content content = Content::vectors;
  Options terms{term_option_specs()};
  Vocabulary vocabulary;
  /// Sorted bytewise, so that a lower class number sorts first.
  StringTable labels;
  std::string label_column;
  std::string text_columns;
  ClassTable classes = {};
  /// That of each row's dense vector, or 0. The vectors come from the encoder if there is one, and else with the rows.
  uint32_t vector_size = 0;
  std::shared_ptr<const Embedder> embedder = {};
  /// A row's labels are learned and answered as a set.
  bool takes_sets = false;
  /// With sets: what stands between the labels of a cell, as --label-separator gives it.
  std::string label_separator = {};

  /// 1 if some rows had an empty set, and else 0. Such rows make class 0, whose label is empty: it is learned like any
  /// other, so that they count against every label, and is never answered.
  uint32_t first_label() const { return labels.size() > 0 && labels[0].empty() ? 1 : 0; }
  uint32_t label_count() const { return static_cast<uint32_t>(labels.size()) - first_label(); }
  /// Those that can be answered.
  std::vector<std::string> label_list() const;

  /// Takes `takes_sets` and `label_separator` from the options that the rows were read with.
  void note_sets(const Options& layout);
  /// Throws unless rows of this kind suit the model.
  void require_content(Content given) const;

  void save(ModelWriter& writer) const;
  static Schema load(const ModelReader& reader);
};

/// Training rows with one label each.
struct Corpus {
  Schema schema;
  Dataset data;
};

/// Training rows as they were given.
struct LabelledBatch {
  Schema schema;
  Batch batch;

  static LabelledBatch of(const Corpus& corpus) { return {corpus.schema, Batch::of(corpus.data)}; }
  Corpus flattened() const { return {schema, batch.flattened(static_cast<uint32_t>(schema.labels.size()))}; }
};

/// Reads a file of labelled rows, and builds their vocabulary. `visit` sees the blocks in order.
LabelledBatch read_labelled_batch(const ReadRequest& request, const Options& terms, const Observer& observer = {},
                                  const std::function<void(const RecordBlock&)>& visit = {});

/// The same, with each row once for each of its labels.
Corpus read_corpus(const ReadRequest& request, const Options& terms, const Observer& observer = {});

void save_options(ModelWriter& writer, const std::string& name, const Options& options);
Options load_options(const ModelReader& reader, const std::string& name, std::vector<OptionSpec> specs);

}  // namespace dyad
