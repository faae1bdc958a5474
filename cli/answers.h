#pragma once

#include <string>

#include "core/model/classifier.h"
#include "experiments/json.h"

namespace dyad::cli {

Json json_of_answer(const Classifier& classifier, const Scored& answer);

/// Writes the lines of `dyad predict`.
struct AnswerWriter {
  enum class Form { tsv, csv, json };

  const Classifier& classifier;
  Form form;
  bool with_id;
  /// A row whose best score is lower is left for a person.
  double threshold;

  /// Empty but for CSV.
  std::string header(size_t width) const;
  void append(const InputRecord& record, std::span<const Scored> answers, std::string& output) const;
};

}  // namespace dyad::cli
