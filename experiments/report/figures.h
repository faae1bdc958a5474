#pragma once

#include "experiments/report/summary.h"

namespace dyad {

struct Picture {
  std::string dataset;
  /// Unique within the data set, and safe in a path.
  std::string name;
  std::string svg;
  /// It spans the points of a curve, so `dataset` names the whole set.
  bool is_learning_curve = false;
};

/// For each data set with a result: the frontiers, the bar charts, and a curve for each option that was swept or tuned.
/// Then the learning curves.
std::vector<Picture> draw_figures(const std::vector<Summary>& summaries);

}  // namespace dyad
