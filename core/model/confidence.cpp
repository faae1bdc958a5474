#include "core/model/confidence.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace dyad {
namespace {

/// The share of errors may be so many times the promised one, and this much more: 13% at a precision of 0.9.
constexpr double tolerated_factor = 1.2;
constexpr double tolerated_excess = 0.01;
/// Luck of this many standard deviations is ruled out. Every threshold is tried, so 2 would still let one promise in
/// twenty fail on 300 rows.
constexpr double deviations = 3;

}  // namespace

// The score test, which holds even with no error seen.
bool can_promise(double precision, double right, double answered) {
  const double tolerated = std::min(tolerated_factor * (1 - precision) + tolerated_excess, 1.0);
  const double margin = deviations * std::sqrt(answered * tolerated * (1 - tolerated));
  return precision < 1 && right >= precision * answered && answered - right + margin <= tolerated * answered;
}

void sort_by_confidence(std::span<Confidence> answers) {
  std::stable_sort(answers.begin(), answers.end(),
                   [](const Confidence& a, const Confidence& b) { return a.probability > b.probability; });
}

Coverage coverage_at(std::span<const Confidence> answers, double threshold) {
  double kept = 0;
  double right = 0;
  for (const Confidence& answer : answers) {
    if (answer.probability < threshold) break;
    ++kept;
    right += answer.is_right;
  }
  return kept == 0 ? Coverage{threshold}
                   : Coverage{threshold, kept / static_cast<double>(answers.size()), right / kept};
}

size_t right_count(std::span<const Confidence> answers) {
  return std::ranges::count_if(answers, [](const Confidence& answer) { return answer.is_right != 0; });
}

double accuracy_of(std::span<const Confidence> answers, size_t hopeless) {
  return static_cast<double>(right_count(answers)) /
         static_cast<double>(std::max<size_t>(answers.size() - hopeless, 1));
}

std::optional<double> threshold_for(std::span<const Confidence> answers, double precision,
                                    std::span<const Confidence> part) {
  std::optional<double> threshold;
  double right = 0;
  size_t kept_of_part = 0;
  double right_of_part = 0;
  for (size_t kept = 1; kept <= answers.size() && answers[kept - 1].probability >= precision / 2; ++kept) {
    const float probability = answers[kept - 1].probability;
    right += answers[kept - 1].is_right;
    for (; kept_of_part < part.size() && part[kept_of_part].probability >= probability; ++kept_of_part)
      right_of_part += part[kept_of_part].is_right;
    const bool ends_a_tie = kept == answers.size() || answers[kept].probability < probability;
    const bool holds_in_part = right_of_part >= precision * static_cast<double>(kept_of_part);
    if (ends_a_tie && holds_in_part && can_promise(precision, right, static_cast<double>(kept)))
      threshold = probability;
  }
  return threshold;
}

double calibration_error(std::span<const Confidence> answers) {
  std::array<double, 15> excess{};
  for (const Confidence& answer : answers) {
    const float probability = answer.probability > 0 ? std::min(answer.probability, 1.0F) : 0;
    excess[std::min(static_cast<size_t>(probability * excess.size()), excess.size() - 1)] +=
        double{probability} - answer.is_right;
  }
  double error = 0;
  for (const double in_bin : excess) error += std::abs(in_bin);
  return answers.empty() ? 0 : error / static_cast<double>(answers.size());
}

}  // namespace dyad
