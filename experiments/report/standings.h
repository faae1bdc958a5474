#pragma once

#include "experiments/report/summary.h"

namespace dyad {

/// One method over all the data sets. Measures are fractions.
struct Standing {
  Name name;
  bool is_published = false;
  /// For each data set: its row, or null if it has none; and its measure.
  std::vector<const Summary*> rows = {};
  std::vector<std::optional<double>> values = {};
  /// Only for a method that has every value; the rank and p only if it was run, too.
  std::optional<double> mean = {};
  std::optional<double> mean_rank = {};
  /// Against the method of the best mean rank, by Wilcoxon's signed-rank test with Holm's adjustment.
  std::optional<double> p = {};
};

/// It points into the summaries that it was made from.
struct Standings {
  std::string measure;
  /// A row of each data set on which some method has a result, and the number of the other sets.
  std::vector<const Summary*> datasets = {};
  size_t without_result = 0;
  std::vector<Standing> methods = {};
  /// They are not if some are points of one learning curve.
  bool are_independent = true;
  /// The method that the others are tested against; only for independent sets.
  std::optional<size_t> leader = {};
};

Standings rank_methods(const std::vector<Summary>& summaries, const std::string& measure);

}  // namespace dyad
