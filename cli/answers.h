#pragma once

#include <string>

#include "core/model/classifier.h"
#include "dyad/answer.h"
#include "experiments/json.h"

namespace dyad::cli {

Json json_of_guess(const Guess& guess);

/// What stands between the labels of a set in one cell. Empty unless sets are asked for.
std::string set_separator(const Classifier& classifier, const AnswerOptions& options, const Options& layout);

/// The answer's label and name; with a separator, those of its whole set.
Guess in_one_cell(const Answer& answer, const std::string& separator);

/// Writes the lines of `dyad predict`.
struct AnswerWriter {
  enum class Form { tsv, csv, json };

  Form form;
  bool with_id;
  /// The guesses that a line of TSV or CSV has room for.
  size_t width;
  /// Each label of TSV or CSV is followed by its name, and in CSV the answer by its score, which may be an ancestor's.
  bool with_names;
  /// See set_separator().
  std::string separator = {};

  /// Empty but for CSV.
  std::string header() const;
  void append(const InputRecord& record, const Answer& answer, std::string& output) const;
};

}  // namespace dyad::cli
