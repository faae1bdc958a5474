#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dyad {

enum class Status {
  ok,
  doubtful,       ///< the best guess is below the threshold, so the row is left for a person
  no_known_term,  ///< the model knows nothing of the row, and has no guess
  coarse,         ///< the best guess is below the threshold, but the answer, or a class below it, is likely enough
};

/// As it is spelt above.
std::string_view name_of(Status status);

struct Guess {
  std::string label;
  /// Empty unless the model was given the class's name.
  std::string name;
  /// For the method dyad, the probability that this is the row's class, or one of them if the model takes sets.
  float score = 0;
};

struct Answer {
  /// Those of the best guess if the status is ok, of its ancestor if it is coarse, and empty otherwise.
  std::string label;
  std::string name;
  /// That of the best guess; if the status is coarse, the sum over the ancestor and all below it.
  float score = 0;
  Status status = Status::no_known_term;
  /// Best first.
  std::vector<Guess> guesses;
  /// The row's set, best first, if AnswerOptions::labels asks for it. It is empty unless the status is ok.
  std::vector<Guess> labels = {};
};

/// With both thresholds, the stricter holds. They need a method whose scores are probabilities.
struct AnswerOptions {
  /// The guesses for each row, or all classes if there are fewer.
  size_t top_k = 1;
  /// A less probable answer is doubtful.
  std::optional<double> min_probability = {};
  /// The share of the ok answers that should be right. The threshold comes from the rows that training held out, or
  /// those of a calibration; if they cannot promise it, that is an error.
  std::optional<double> precision = {};
  /// Below the threshold, answer the deepest ancestor in the taxonomy that reaches it. The precision covers those too.
  bool back_off = false;
  /// Also answer each row's set of labels. The thresholds then hold for each label, and the precision for all of them.
  /// Without one, a set has the best label and those that gave held-out rows the best F1.
  bool labels = false;
};

}  // namespace dyad
