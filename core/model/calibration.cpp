#include "core/model/calibration.h"

#include <Eigen/Dense>
#include <algorithm>
#include <cmath>

namespace dyad {
namespace {

using Vector = Eigen::Vector3d;

/// Nearer to 0 or 1, a float's log-odds are mostly rounding.
constexpr double least_probability = 1e-6;
/// One over the prior's variance, for the slope and the two shifts.
constexpr std::array<double, 3> prior_precision = {2, 0.25, 0.5};
/// A flat or falling curve would lose the order of the rows, which thresholds rest on.
constexpr double least_slope = 0.05;
/// The steps are safe but short; three numbers need few of them.
constexpr int newton_steps = 500;

Vector inputs_of(float probability, bool is_seen) {
  const double bounded = std::clamp<double>(probability, least_probability, 1 - least_probability);
  return {std::log(bounded / (1 - bounded)), 1, is_seen ? 1.0 : 0.0};
}

double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace

float Calibration::Curve::operator()(float probability, bool is_seen) const {
  return static_cast<float>(logistic(inputs_of(probability, is_seen).dot(Vector(slope, shift, seen_shift))));
}

// The logistic loss never curves by more than a quarter, so a Newton step with that curvature cannot overshoot.
Calibration Calibration::fit(std::span<const CheckedAnswer> answers) {
  const Vector unchanged(1, 0, 0);
  const Vector precision(prior_precision.data());
  std::vector<Vector> inputs;
  Eigen::Matrix3d curvature = precision.asDiagonal();
  for (const CheckedAnswer& answer : answers) {
    inputs.push_back(inputs_of(answer.probability, answer.is_seen));
    curvature += inputs.back() * inputs.back().transpose() / 4;
  }
  const Eigen::Matrix3d inverse = curvature.inverse();
  Vector weights = unchanged;
  for (int step = 0; step < newton_steps; ++step) {
    Vector gradient = precision.cwiseProduct(weights - unchanged);
    for (size_t row = 0; row < answers.size(); ++row)
      gradient += (logistic(inputs[row].dot(weights)) - (answers[row].is_right ? 1 : 0)) * inputs[row];
    weights -= inverse * gradient;
    if (weights[0] < least_slope) weights += (least_slope - weights[0]) / inverse(0, 0) * inverse.col(0);
  }
  return under({weights[0], weights[1], weights[2]}, answers);
}

Calibration Calibration::under(const Curve& curve, std::span<const CheckedAnswer> answers) {
  std::vector<Confidence> checked;
  std::vector<Confidence> unseen;
  for (const CheckedAnswer& answer : answers) {
    checked.push_back({curve(answer.probability, answer.is_seen), answer.is_right ? 1U : 0U});
    if (!answer.is_seen) unseen.push_back(checked.back());
  }
  sort_by_confidence(checked);
  sort_by_confidence(unseen);
  return {curve, std::move(checked), std::move(unseen)};
}

void Calibration::apply(std::span<Scored> ranking, bool is_seen) const {
  if (checked.empty()) return;
  if (sets) {
    for (Scored& answer : ranking) answer.score = answer.score > 0 ? curve(answer.score, is_seen) : 0;
    return;
  }
  const double before = std::clamp<double>(ranking[0].score, least_probability, 1 - least_probability);
  const float after = curve(ranking[0].score, is_seen);
  // The others neither pass the first nor add up to more than is left.
  const double scale = std::min(after / before, (1 - after) / (1 - before));
  for (Scored& answer : ranking) answer.score = std::min(after, static_cast<float>(answer.score * scale));
  ranking[0].score = after;
}

void Calibration::save(ModelWriter& writer) const {
  if (checked.empty()) return;
  writer.put_value("calibration.curve", curve);
  writer.put_array("calibration.checked", checked);
  writer.put_array("calibration.unseen", unseen);
  if (!steps.empty()) writer.put_array("calibration.steps", steps);
  if (sets) sets->save(writer, "calibration.sets");
}

Calibration Calibration::load(const ModelReader& reader) {
  if (!reader.has("calibration.curve")) return {};
  const auto curve = reader.value<Curve>("calibration.curve");
  reader.require(std::isfinite(curve.slope + curve.shift + curve.seen_shift), "calibration.curve");
  return {curve, reader.array<Confidence>("calibration.checked"), reader.array<Confidence>("calibration.unseen"),
          reader.has("calibration.steps") ? reader.array<JudgedStep>("calibration.steps") : Array<JudgedStep>(),
          JudgedSets::load(reader, "calibration.sets")};
}

}  // namespace dyad
