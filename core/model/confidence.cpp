#include "core/model/confidence.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace dyad {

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

std::optional<double> threshold_for(std::span<const Confidence> answers, double precision) {
  std::optional<double> threshold;
  double right = 0;
  for (size_t kept = 1; kept <= answers.size(); ++kept) {
    right += answers[kept - 1].is_right;
    const bool ends_a_tie = kept == answers.size() || answers[kept].probability < answers[kept - 1].probability;
    if (ends_a_tie && right >= precision * static_cast<double>(kept + 1)) threshold = answers[kept - 1].probability;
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
