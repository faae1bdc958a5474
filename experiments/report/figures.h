#pragma once

#include "experiments/report/summary.h"

namespace dyad {

struct Picture {
  std::string dataset;
  /// Unique within the data set, and safe in a path.
  std::string name;
  std::string svg;
};

/// For each data set with a result: the frontiers, the bar charts, and a curve for each option that was swept or tuned.
std::vector<Picture> draw_figures(const std::vector<Summary>& summaries);

}  // namespace dyad
