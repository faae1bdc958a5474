#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "experiments/trial/record.h"

namespace dyad {

using Escape = std::function<std::string(std::string_view)>;

inline std::string verbatim(std::string_view text) { return std::string(text); }

/// A point that a grid chose, and the seeds that it was chosen for.
struct ChosenPoint {
  Settings options;
  /// The numeric options that the grid did not bracket: a better value may lie outside it.
  std::set<std::string> on_edge;
  std::vector<std::string> seeds;
};

/// In the order of their first seeds; none without a grid.
std::vector<ChosenPoint> chosen_points(std::span<const Record> seeds);

/// A sentence on the points that gave no result for some seed, and so could not be chosen. Empty if there are none.
std::string describe_failed_points(std::span<const Record> seeds);

/// "C=1 p=2", or "C=1 (seeds 1, 3); C=8 (seed 2)". `edge_mark` follows a value on an edge, and is not escaped.
std::string describe_choices(const std::vector<ChosenPoint>& points, const Escape& escape, std::string_view edge_mark);

}  // namespace dyad
