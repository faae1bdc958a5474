#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "dyad/answer.h"
#include "dyad/class_info.h"
#include "dyad/exceptions.h"

namespace dyad {

struct TrainOptions {
  /// One of `dyad methods`.
  std::string method = "dyad";
  /// The method's options and the term options, such as {{"stem", "english"}, {"candidates", "32"}}. With {"encoder",
  /// NAME}, a pretrained encoder is used, and downloaded if need be.
  std::map<std::string, std::string> settings = {};
  uint64_t seed = 1;
  /// The most threads that training uses, or 0 for every core. The model does not depend on it.
  size_t threads = 0;
  /// With one, there need be no texts. A label that it lacks is an error.
  Taxonomy taxonomy = {};
};

/// Sorts UTF-8 texts into classes.
///
///     auto model = dyad::TextClassifier::train({"green leaf", "dark roast"}, {"tea", "coffee"});
///     std::string label = model.predict({"a dark brew"})[0].label;
///
/// Bad input throws Error and changes nothing. Copies are cheap and independent. Any number of threads may call the
/// const functions of one object at once.
class TextClassifier {
 public:
  using Strings = std::vector<std::string>;

  /// There is one label a text, and none is empty.
  static TextClassifier train(const Strings& texts, const Strings& labels, const TrainOptions& options = {});
  /// Each text has a set of labels, which may be empty; see AnswerOptions::labels. To update or calibrate such a model,
  /// give a text once for each of its labels.
  static TextClassifier train_on_sets(const Strings& texts, const std::vector<Strings>& sets,
                                      const TrainOptions& options = {});
  /// The program and the Python module read and write the same files.
  static TextClassifier load(const std::filesystem::path& path);
  /// The same, with the model's encoder taken from this folder, or by this name, which may download it.
  static TextClassifier load_with_encoder(const std::filesystem::path& path, const std::string& encoder);
  void save(const std::filesystem::path& path) const;

  /// One answer for each text, in order.
  std::vector<Answer> predict(const Strings& texts, const AnswerOptions& options = {}) const;

  /// Drops the classes in `removed`, and adds rows, whose classes and words may be new. For the method dyad only.
  /// A taxonomy replaces the model's own. A model that was trained on one is trained again, on all its rows.
  void update(const Strings& texts, const Strings& labels, const Strings& removed = {}, const Taxonomy& taxonomy = {});

  /// Refits the probabilities and thresholds on checked rows that are like those to come. For the method dyad only.
  void calibrate(const Strings& texts, const Strings& labels);

  /// The labels that it can answer, sorted bytewise.
  Strings labels() const;
  /// Those of its taxonomy, sorted by code.
  std::vector<ClassInfo> classes() const;

  /// The most threads that a later call uses, or 0 for every core. It starts as in TrainOptions, or at 0.
  void set_threads(size_t threads) { threads_ = threads; }

  // Moving copies, so that no object is ever without a model.
  TextClassifier(const TextClassifier&) = default;
  TextClassifier& operator=(const TextClassifier&) = default;

 private:
  struct State;
  TextClassifier(State state, size_t threads);

  std::shared_ptr<const State> state_;
  size_t threads_;
};

}  // namespace dyad
