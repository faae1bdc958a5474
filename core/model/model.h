#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/observer.h"
#include "core/base/options.h"
#include "core/data/batch.h"
#include "core/data/weighting.h"
#include "core/index/inverted_index.h"
#include "core/model/back_off.h"
#include "core/model/confidence.h"
#include "core/model/judged_sets.h"

namespace dyad {

/// The best `width` classes for each row, best first. A row with no known term has the class no_id throughout.
class Predictions {
 public:
  Predictions(size_t rows, size_t width) : width_(width), answers_(rows * width, {no_id, 0}) {}

  size_t size() const { return answers_.size() / width_; }
  size_t width() const { return width_; }
  std::span<const Scored> operator[](size_t row) const { return {&answers_[row * width_], width_}; }
  std::span<Scored> operator[](size_t row) { return {&answers_[row * width_], width_}; }

 private:
  size_t width_;
  std::vector<Scored> answers_;
};

/// What `dyad info` shows of a model, by name.
using Fact = std::variant<bool, int64_t, double, std::string, std::vector<double>>;
using Facts = std::vector<std::pair<std::string, Fact>>;

struct Schema;

/// A training row that is like a document.
struct NearRow {
  uint32_t label;
  float cosine;
  /// Its beginning; empty if it was given without text. Valid as long as the model.
  std::string_view text;
  /// All its labels, if the model takes sets. Valid as long as the model.
  std::span<const uint32_t> labels = {};
};

struct UpdateJob {
  /// The new rows, numbered as the new model will be. Classes without a new row are counted too.
  const Dataset& added;
  /// The new number of each old column and class, or no_id. Neither changes the order.
  std::span<const uint32_t> column_of_old;
  std::span<const uint32_t> class_of_old;
  const Options& options;
  uint64_t seed;
  /// What `added` was made from.
  Batch batch = Batch::of(added);
  /// That of the new model. Without one, every column counts as a word.
  const Schema* schema = nullptr;

  Document document(size_t row) const { return added.has_sets() ? batch[row] : batch.document_of_label(row); }

  /// For each class of the new model, its number in the old one or no_id.
  std::vector<uint32_t> old_classes() const {
    std::vector<uint32_t> old(added.class_count, no_id);
    for (uint32_t label = 0; label < class_of_old.size(); ++label) {
      if (class_of_old[label] != no_id) old[class_of_old[label]] = label;
    }
    return old;
  }

  /// `fresh`, which has an item for each new column or class, with those of `old` for the ones that are kept.
  template <class Item>
  std::vector<Item> in_new_columns(std::span<const Item> old, std::vector<Item> fresh) const {
    return carried(old, column_of_old, std::move(fresh));
  }
  template <class Item>
  std::vector<Item> in_new_classes(std::span<const Item> old, std::vector<Item> fresh) const {
    return carried(old, class_of_old, std::move(fresh));
  }

 private:
  template <class Item>
  static std::vector<Item> carried(std::span<const Item> old, std::span<const uint32_t> places,
                                   std::vector<Item> fresh) {
    for (size_t place = 0; place < old.size(); ++place) {
      if (places[place] != no_id) fresh[places[place]] = old[place];
    }
    return fresh;
  }
};

class Model;

/// The side of a model that can take new rows and classes.
class Updater {
 public:
  /// Which terms to keep with these classes: all but those that only the other classes have.
  virtual std::vector<bool> terms_of(const std::vector<bool>& classes) const = 0;
  virtual std::unique_ptr<Model> update(const UpdateJob& job) const = 0;

 protected:
  ~Updater() = default;
};

/// What a method has learned. Immutable, so any number of threads may use it.
class Model {
 public:
  virtual ~Model() = default;

  /// Fills `predictions`, whose width is at most the number of classes. `options` are the method's.
  virtual void predict(const SparseRows& rows, const Options& options, Predictions& predictions) const = 0;
  virtual void save(ModelWriter& writer) const = 0;
  virtual const Weighting& weighting() const = 0;
  virtual Facts facts() const { return {}; }

  /// Each row's raw joint features against one class; none if the method has no such features.
  virtual std::vector<std::vector<double>> joint_features(const SparseRows& /*rows*/, uint32_t /*label*/,
                                                          const Options& /*options*/) const {
    return {};
  }

  /// How its answers fared on held-out rows, most probable first. Absent unless its scores are probabilities.
  virtual std::optional<std::span<const Confidence>> held_out_confidence() const { return std::nullopt; }
  /// The weight of each term in each class, which explains an answer; null if there is none.
  virtual const InvertedIndex* term_weights() const { return nullptr; }
  /// One of them, or the like in another form. Empty if the method has none.
  using TermWeight = std::function<float(uint32_t term, uint32_t label)>;
  virtual TermWeight term_weight() const {
    if (term_weights() == nullptr) return {};
    return std::bind_front(&InvertedIndex::weight, term_weights());
  }
  virtual const Updater* updater() const { return nullptr; }

  /// A model that reads more of a row than its terms overrides these two.
  virtual void predict_batch(const Batch& batch, const Options& options, Predictions& predictions) const {
    predict(batch.terms, options, predictions);
  }
  virtual std::vector<std::vector<double>> features_of_batch(const Batch& batch, uint32_t label,
                                                             const Options& options) const {
    return joint_features(batch.terms, label, options);
  }
  /// Those of the joint features, in order.
  virtual std::vector<std::string> feature_names() const { return {}; }
  /// At most so many, nearest first. None if the model keeps no rows.
  virtual std::vector<NearRow> nearest_rows(const Document& /*document*/, size_t /*most*/) const { return {}; }
  /// The same by the rows' dense vectors.
  virtual std::vector<NearRow> nearest_in_meaning(const Document& /*document*/, size_t /*most*/) const { return {}; }
  /// The held-out rows that were their class's only one, and so could not be answered rightly.
  virtual size_t lone_held_out() const { return 0; }
  /// What backing off would have answered to the held-out rows. None unless it was trained on a taxonomy.
  virtual std::span<const JudgedStep> held_out_steps() const { return {}; }
  /// Null unless it takes sets, and gives each label a probability of its own.
  virtual const JudgedSets* held_out_sets() const { return nullptr; }
  /// The candidates that it adds to those of its option, for rows that have several labels.
  virtual size_t extra_candidates() const { return 0; }
  /// What to tell the user if updates have taken the model far from the data that it was trained on; else empty.
  virtual std::string why_outgrown() const { return {}; }
};

struct TrainingJob {
  const Dataset& data;
  const Options& options;
  uint64_t seed;
  const Observer& observer;
  /// What `data` was made from.
  Batch batch = Batch::of(data);
  /// How the batch's texts became its terms. Without one, every column counts as a word.
  const Schema* schema = nullptr;

  /// All that there is of a row of `data`.
  Document document(size_t row) const { return data.has_sets() ? batch[row] : batch.document_of_label(row); }
};

struct StoredModel {
  const ModelReader& reader;
  const Options& options;
  uint32_t term_count;
  uint32_t class_count;
  uint32_t vector_size = 0;
};

/// A way to learn a model. baselines/methods.cpp holds the table of them all.
struct Method {
  std::string name;
  std::string summary;
  std::vector<OptionSpec> options;
  /// Whether the values must be term counts or weights: sparse, and never negative.
  bool needs_counts;
  std::unique_ptr<Model> (*train)(const TrainingJob&);
  std::unique_ptr<Model> (*load)(const StoredModel&);
  /// The term options that it takes for text unless the user sets them.
  Settings default_terms = {};
  /// Whether its batches should have the rows' text, which costs memory.
  bool reads_text = false;
  /// Whether it heeds a batch's weights. If not, it is given none.
  bool weighs_rows = false;
  /// Whether it learns from distinct rows alone, and the classifier answers a training text by the labels that it was
  /// given; see merging.h. A weight then says how often a row was given. Its scores must be probabilities.
  bool merges_repeats = false;
  /// Whether it heeds a batch's dense vectors. If not, it is given none.
  bool reads_vectors = false;
  /// Whether its data may have sets. If not, it is given a row once for each of its labels.
  bool takes_sets = false;
};

/// So many rows make one task in prediction.
inline constexpr size_t rows_a_task = 64;

/// The loop of every prediction. `rank(document, scratch)` returns at least predictions.width() classes, best first; or
/// none, to leave the row unanswered.
template <class MakeScratch, class Rank>
void rank_batch(const Batch& batch, Predictions& predictions, const MakeScratch& make_scratch, const Rank& rank) {
  PerThread<decltype(make_scratch())> scratch(make_scratch);
  parallel_for(batch.size(), rows_a_task, [&](size_t row) {
    const std::span<const Scored> ranked = rank(batch[row], scratch.local());
    if (!ranked.empty()) std::copy_n(ranked.begin(), predictions.width(), predictions[row].begin());
  });
}

/// The same for a model that reads terms alone: `rank(row, scratch)` is asked only of rows that have some.
template <class MakeScratch, class Rank>
void rank_rows(const SparseRows& rows, Predictions& predictions, const MakeScratch& make_scratch, const Rank& rank) {
  rank_batch({rows}, predictions, make_scratch, [&](const Document& document, auto& scratch) {
    return document.terms.empty() ? std::span<const Scored>() : rank(document.terms, scratch);
  });
}

}  // namespace dyad
