#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "core/input/corpus.h"
#include "core/input/term_reader.h"
#include "core/model/model.h"

namespace dyad {

/// Throws an error that suggests the nearest name if there is no such method.
const Method& find_method(std::span<const Method> methods, std::string_view name);

/// Why `method` cannot take signed or dense values, and what can; empty if it can.
std::string why_counts_only(const Method& method);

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

  /// The method must outlive the classifier.
  static Classifier train(const Method& method, const Corpus& corpus, const Options& options, uint64_t seed,
                          const Observer& observer = {});
  static Classifier load(const std::string& path, std::span<const Method> methods);
  void save(AtomicFile& file) const;

  /// Changes options that act at prediction; any other is an error.
  void set_prediction_options(const Settings& settings);

  /// The best `top_k` classes of each row, or all classes if there are fewer.
  Predictions predict(const SparseRows& rows, size_t top_k) const;

  /// Reads a file in the model's own terms; see read_blocks for `work`.
  void read(const std::string& path, const Options& layout, Purpose purpose, const Observer& observer,
            const std::function<InOrder(const RecordBlock&, const SparseRows&)>& work) const;

  ReadRequest request_for(const std::string& path, const Options& layout, Purpose purpose) const;
  uint32_t class_count() const { return static_cast<uint32_t>(schema.labels.size()); }
  /// How many classes the method looks at closely for each row.
  size_t candidate_count() const;
  /// Empty for no_id.
  std::string_view label_of(uint32_t label) const { return label == no_id ? "" : schema.labels[label]; }
};

}  // namespace dyad
