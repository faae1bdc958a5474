#pragma once

#include <string>
#include <vector>

namespace dyad::chart {

struct Axis {
  std::string title;
  bool is_logarithmic = false;
};

/// Maps values to places on the canvas, over a range with round ends.
class Scale {
 public:
  Scale(const std::vector<double>& values, bool is_logarithmic, double start, double end);

  double operator()(double value) const;
  std::vector<double> ticks() const;

 private:
  double transformed(double value) const;

  bool is_logarithmic_;
  double start_;
  double end_;
  double low_ = 0;
  double high_ = 1;
  double step_ = 1;
};

/// About three significant digits.
std::string short_number(double value);

}  // namespace dyad::chart
