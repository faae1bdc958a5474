#pragma once

#include <span>
#include <string>
#include <vector>

#include "experiments/json.h"

namespace dyad {

/// A figure of a record, as tables show it.
struct Column {
  const char* figure;
  const char* title;
  double scale;
  /// -1 for three significant digits or so.
  int decimals;
};

/// Only a trial with an encoder has it.
inline constexpr const char* encode_figure = "encode_seconds";

std::span<const Column> figure_columns();
const Column& column_of(const std::string& figure);

/// The figures that a grid may be chosen on and methods may be ranked by. More is better.
const std::vector<std::string>& quality_measures();

/// What is used unless a suite names another. With one label a row the two are equal.
inline constexpr const char* usual_measure = "accuracy";
inline constexpr const char* usual_set_measure = "precision_at_1";

bool is_ranking_measure(std::string_view figure);
/// Whether it takes a row once for each of its labels.
bool takes_one_label(std::string_view figure);

/// What the tables show. Records carry it, so that the tables come from them alone.
struct TableSpec {
  /// Figures, and "chosen".
  std::vector<std::string> columns = {"train_seconds", "predict_seconds",   "total_seconds", "peak_bytes", "accuracy",
                                      "macro_f1",      "macro_f1_harmonic", "model_bytes",   "chosen"};
  std::string compare_on = usual_measure;
  /// The tables that go to standard output.
  std::vector<std::string> print = {"table"};

  /// The defaults where some data set has several labels a row.
  static TableSpec for_label_sets(bool beside_single_labels);

  /// Sets those of the three that the object has. Throws at an unknown name.
  void change(const Json& changes);
};

}  // namespace dyad
