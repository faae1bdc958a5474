#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "core/input/corpus.h"
#include "core/input/memory_rows.h"
#include "core/input/term_reader.h"
#include "core/model/calibration.h"
#include "core/model/model.h"
#include "core/model/seen_texts.h"
#include "core/taxonomy/coded_rows.h"

namespace dyad {

/// Throws an error that suggests the nearest name if there is no such method.
const Method& find_method(std::span<const Method> methods, std::string_view name);

/// Why `method` cannot take signed or dense values, and what can; empty if it can.
std::string why_counts_only(const Method& method);

void require_vector_reader(const Method& method);

/// Throws unless the batch is well formed, and has no weights or vectors that the method would ignore.
void require_usable(const Method& method, const Batch& batch);

/// Settings that mix a method's options with term options, parted and checked.
struct TrainingOptions {
  Options of_method;
  /// With the method's defaults.
  Options terms;

  TrainingOptions(const Method& method, const Settings& settings);
};

/// A model with all that it takes to apply it to a file. This is what a model file holds.
struct Classifier {
  const Method* method = nullptr;
  Options options;
  uint64_t seed = 0;
  Schema schema;
  /// The training rows of each class.
  Array<uint32_t> class_sizes;
  std::shared_ptr<const Model> model;
  /// That of the file that it came from.
  uint32_t format_version = model_format_version;
  /// Stored and given back unread. The Python module keeps the type of the labels here.
  std::string annotation = {};
  /// Empty unless the method merges repeats.
  SeenTexts seen = {};
  Calibration calibration = {};
  /// Kept by a model that was trained on a taxonomy and can be updated.
  std::optional<CodedRows> coded = {};
  /// How many training rows there were, if some had several labels. Those of a removed class still count.
  std::optional<uint64_t> set_rows = {};

  /// The method must outlive the classifier. Here and below, the function for a batch is the general one, and its twin
  /// serves rows that are only terms. Rows that are moved in are freed once their repeats are merged.
  static Classifier train_batch(const Method& method, LabelledBatch rows, const Options& options, uint64_t seed,
                                const Observer& observer = {});
  static Classifier train(const Method& method, const Corpus& corpus, const Options& options, uint64_t seed,
                          const Observer& observer = {});
  /// Its encoder, if it has one, is looked for when it is first needed.
  static Classifier load(const std::string& path, std::span<const Method> methods);
  void save(AtomicFile& file) const;

  /// Changes options that act at prediction; any other is an error.
  void set_prediction_options(const Settings& settings);

  /// Takes the model's encoder from this folder, or by this name, which may download it. Throws if it is another.
  void find_encoder(const std::string& name, const Observer& observer = {});

  /// The best `top_k` classes of each row, or all classes if there are fewer.
  Predictions predict_batch(const Batch& given, size_t top_k) const;
  Predictions predict(const SparseRows& rows, size_t top_k) const;

  /// Whether the row is one of the training texts that the classifier remembers.
  bool has_seen(const Document& document) const { return !seen.votes_for(document, schema.vocabulary).empty(); }
  /// The answers that thresholds are taken from: to the user's checked rows, or else to rows that training held out.
  /// Absent unless the scores are probabilities.
  std::optional<std::span<const Confidence>> confidence() const;
  /// The same for all their labels. Null unless each label has a probability of its own.
  const JudgedSets* judged_sets() const { return calibration.sets ? &*calibration.sets : model->held_out_sets(); }

  /// Reads a file in the model's own terms; see read_blocks for `work`.
  void read_batches(const std::string& path, const Options& layout, Purpose purpose, const Observer& observer,
                    const std::function<InOrder(const RecordBlock&, const Batch&)>& work, size_t top_k = 1) const;
  void read_batches(RecordSource& source, const Observer& observer,
                    const std::function<InOrder(const RecordBlock&, const Batch&)>& work) const;
  void read(const std::string& path, const Options& layout, Purpose purpose, const Observer& observer,
            const std::function<InOrder(const RecordBlock&, const SparseRows&)>& work) const;

  /// The same for a .npy file whose vectors are all that there is of the rows. A record's line is its row, from 1.
  void read_vectors(const std::string& path, const std::function<InOrder(const RecordBlock&, const Batch&)>& work,
                    size_t top_k = 1) const;

  /// Rows in memory, in the model's own terms and checked as those of a file are.
  Batch batch_of(const MemoryRows& rows, const Observer& observer = {}, const DenseRows& vectors = {}) const;
  /// Whether its batches need the rows' text.
  bool reads_text() const { return method->reads_text || schema.embedder != nullptr; }

  /// Its blocks shrink with the answers that are wanted for each row.
  ReadRequest request_for(const std::string& path, const Options& layout, Purpose purpose, size_t top_k = 1) const;
  uint32_t class_count() const { return static_cast<uint32_t>(schema.labels.size()); }
  /// A row with several labels counts once.
  uint64_t training_rows() const;
  double labels_a_row() const;
  /// What stands between the labels of a cell: that of training, or else a mark that no label has.
  std::string label_separator() const;
  /// How many classes the method looks at closely for each row.
  size_t candidate_count() const;
  /// Empty for no_id.
  std::string_view label_of(uint32_t label) const { return label == no_id ? "" : schema.labels[label]; }
};

}  // namespace dyad
