#include "core/evaluation/bounds.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace dyad {
namespace {

double dual_exponent(double p) { return p > 1 ? p / (p - 1) : INFINITY; }

}  // namespace

double Bound::total() const {
  double sum = 0;
  for (const BoundTerm& term : terms) sum += term.value;
  return sum;
}

double rademacher_bound(double group_size, double dimension) {
  if (group_size <= dimension) return 1;
  return std::min(1.0, 2 * std::sqrt(2 * dimension * (1 + std::log(group_size / dimension)) / group_size));
}

Bound full_reduction_bound(double loss, double complexity, double rows, double delta) {
  const double confidence = std::log(1 / delta) / rows;
  const double spread = std::sqrt(complexity) + std::sqrt(loss * (1 - loss) / 2);
  return {"full reduction",
          {{"training loss", loss},
           {"complexity", complexity},
           {"variance", 2.5 * spread * std::sqrt(confidence)},
           {"remainder", 25.0 / 48 * confidence}}};
}

std::vector<Bound> double_sampling_bounds(const DoubleSample& sample, double delta) {
  const auto classes = static_cast<double>(sample.class_rows.size());
  const double rows = std::accumulate(sample.class_rows.begin(), sample.class_rows.end(), 0.0);
  const double drawn = std::accumulate(sample.drawn_rows.begin(), sample.drawn_rows.end(), 0.0);
  double alpha = 0;
  double beta = 0;
  for (size_t label = 0; label < sample.class_rows.size(); ++label) {
    const double per_chance = static_cast<double>(sample.class_rows[label]) / sample.drawn_rows[label];
    alpha = std::max(alpha, per_chance * sample.class_rows[label] / rows);
    beta = std::max(beta, per_chance);
  }
  const double per_row = std::log(4 * classes / delta) / (rows - 1);
  const BoundTerm loss{"training loss", alpha * sample.loss};
  const BoundTerm complexity{"complexity", alpha * sample.complexity};
  const BoundTerm shift{"shift", std::sqrt(2 * alpha * per_row / beta) + 7 * beta * per_row / 3};
  const double confidence = (classes - 1) * std::log(2 / delta) / (drawn * sample.rivals);
  const double spread = std::sqrt(sample.complexity) + std::sqrt(sample.loss * (1 - sample.loss) / 2);
  return {{"double sampling", {loss, complexity, {"confidence", alpha * std::sqrt(confidence / 2)}, shift}},
          {"double sampling, by variance",
           {loss,
            complexity,
            shift,
            {"variance", 2.5 * alpha * spread * std::sqrt(confidence)},
            {"remainder", 25.0 / 48 * alpha * std::log(2 / delta) / drawn}}}};
}

double gaussian_complexity_bound(double p, double classes, double rows, double squared_lengths) {
  const double dual = dual_exponent(p);
  const double log_classes = std::log(classes);
  const double factor = dual >= 2 * log_classes
                            ? std::sqrt(std::numbers::e) * std::pow(4 * log_classes, 1 + 1 / (2 * log_classes))
                            : std::pow(2 * dual, 1 + 1 / dual) * std::pow(classes, 1 / dual);
  return factor * std::sqrt(squared_lengths) / rows;
}

std::vector<double> draw_gaussian_norms(const SparseRows& rows, size_t count, uint64_t seed) {
  std::vector<double> norms(count);
  PerThread<std::vector<float>> sums;
  parallel_for(count, 4, [&](size_t draw) {
    Random random(seed, draw);
    std::vector<float>& sum = sums.local();
    sum.assign(rows.columns, 0);
    for (size_t index = 0; index < rows.size(); ++index) {
      const double radius = std::sqrt(-2 * std::log(1 - random.uniform()));
      const auto normal = static_cast<float>(radius * std::cos(2 * std::numbers::pi * random.uniform()));
      const Row row = rows[index];
      for (size_t entry = 0; entry < row.size(); ++entry) sum[row.ids[entry]] += normal * row.values[entry];
    }
    norms[draw] = std::sqrt(squared_length({{}, sum}));
  });
  return norms;
}

double estimate_gaussian_complexity(double p, size_t classes, double rows, std::span<const double> norms,
                                    Random random) {
  const double dual = dual_exponent(p);
  const size_t trials = std::max<size_t>(10, 100'000 / classes);
  std::vector<double> drawn(classes);
  double total = 0;
  for (size_t trial = 0; trial < trials; ++trial) {
    for (double& norm : drawn) norm = norms[random.below(norms.size())];
    // Scaled by the greatest, so that a large exponent cannot overflow.
    const double greatest = *std::max_element(drawn.begin(), drawn.end());
    double powers = 0;
    for (const double norm : drawn) powers += greatest > 0 ? std::pow(norm / greatest, dual) : 0;
    total += greatest * std::pow(powers, 1 / dual);
  }
  return total / static_cast<double>(trials) / rows;
}

}  // namespace dyad
