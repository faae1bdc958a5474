#include "experiments/chart/scale.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace dyad::chart {

Scale::Scale(const std::vector<double>& values, bool is_logarithmic, double start, double end)
    : is_logarithmic_(is_logarithmic), start_(start), end_(end) {
  if (values.empty()) return;
  low_ = transformed(*std::min_element(values.begin(), values.end()));
  high_ = transformed(*std::max_element(values.begin(), values.end()));
  const double span = std::max({high_ - low_, 1e-3 * std::abs(high_), 1e-6});
  const double decade = std::pow(10, std::floor(std::log10(span / 5)));
  step_ = is_logarithmic ? std::ceil(span / 6) : decade * (span > 25 * decade ? 10 : (span > 10 * decade ? 5 : 2));
  low_ = std::floor(low_ / step_ + 1e-9) * step_;
  high_ = std::max(std::ceil(high_ / step_ - 1e-9) * step_, low_ + step_);
}

double Scale::transformed(double value) const {
  return is_logarithmic_ ? std::log10(std::clamp(value, 1e-9, 1e15)) : std::clamp(value, -1e15, 1e15);
}

double Scale::operator()(double value) const {
  return start_ + (end_ - start_) * (transformed(value) - low_) / (high_ - low_);
}

std::vector<double> Scale::ticks() const {
  std::vector<double> values(std::lround((high_ - low_) / step_) + 1);
  for (size_t tick = 0; tick < values.size(); ++tick) {
    const double value = low_ + static_cast<double>(tick) * step_;
    values[tick] = is_logarithmic_ ? std::pow(10, value) : (std::abs(value) < 1e-6 * step_ ? 0 : value);
  }
  return values;
}

std::string short_number(double value) {
  return fmt::format(fmt::runtime(value >= 999.5 && value < 1e7 ? "{:.0f}" : "{:.3g}"), value);
}

}  // namespace dyad::chart
