#pragma once

#include <optional>

#include "experiments/chart/canvas.h"
#include "experiments/chart/scale.h"

// Each function returns a whole SVG file.
namespace dyad::chart {

struct BarGroup {
  std::string name;
  /// One for each series.
  std::vector<std::optional<double>> values;
  /// Shown in place of the bars.
  std::string failure = {};
};

/// `series` names the bars of a group, and may be empty if there is one.
std::string bars(const std::string& title, const Axis& axis, const std::vector<std::string>& series,
                 const std::vector<BarGroup>& groups);

struct NamedPoint {
  std::string name;
  Point at;
};

/// Marks the frontier: the points that no other beats with both a lower x and a higher y.
std::string frontier(const std::string& title, const Axis& x, const Axis& y, std::vector<NamedPoint> points);

struct Line {
  std::string name;
  std::vector<Point> points;
  size_t colour = 0;
  bool is_dashed = false;
};

std::string lines(const std::string& title, const Axis& x, const Axis& y, const std::vector<Line>& all);

}  // namespace dyad::chart
