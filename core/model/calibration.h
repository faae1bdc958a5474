#pragma once

#include <span>
#include <vector>

#include "core/index/top_selector.h"
#include "core/model/back_off.h"
#include "core/model/confidence.h"
#include "core/model/judged_sets.h"
#include "core/storage/model_file.h"

namespace dyad {

/// The model's answer to a row whose class the user has checked.
struct CheckedAnswer {
  float probability;
  bool is_right;
  bool is_seen;
};

/// Corrects a model's probabilities by rows that are like those to come. It never changes the order of the classes.
struct Calibration {
  /// The log-odds z of the first answer become slope × z + shift, plus seen_shift for a text that training saw.
  struct Curve {
    double slope = 1;
    double shift = 0;
    double seen_shift = 0;

    float operator()(float probability, bool is_seen) const;
  };

  Curve curve;
  /// The checked rows under the curve, most probable first. Empty for a model that has not been calibrated so.
  Array<Confidence> checked;
  /// Those of them that training has not seen.
  Array<Confidence> unseen = {};
  /// What backing off would answer to the checked rows, if the model has a taxonomy.
  Array<JudgedStep> steps = {};
  /// All the labels that they were given, if the model takes sets. The curve is then that of every label.
  std::optional<JudgedSets> sets = {};

  /// Logistic regression, with a prior that keeps a few rows from bending the curve far.
  static Calibration fit(std::span<const CheckedAnswer> answers);
  /// The answers under a curve that is given.
  static Calibration under(const Curve& curve, std::span<const CheckedAnswer> answers);

  /// Moves the first probability along the curve, and scales the others to suit. With sets, each moves.
  void apply(std::span<Scored> ranking, bool is_seen) const;

  void save(ModelWriter& writer) const;
  static Calibration load(const ModelReader& reader);
};

}  // namespace dyad
