#include "core/model/set_calibration.h"

#include <set>

#include "core/model/trust.h"

namespace dyad {
namespace {

using Check = SetCalibrator::Check;

/// Less probable labels are most of the candidates, and no threshold lies among them.
constexpr float least_fitted = 0.01F;

/// A first curve may lift labels that it was not fitted on, so a second takes those in.
Calibration::Curve curve_for(std::span<const CheckedAnswer> answers) {
  Calibration::Curve curve;
  for (int round = 0; round < 2; ++round) {
    std::vector<CheckedAnswer> fitted;
    std::ranges::copy_if(answers, std::back_inserter(fitted), [&](const CheckedAnswer& answer) {
      return std::max(answer.probability, curve(answer.probability, answer.is_seen)) >= least_fitted;
    });
    curve = Calibration::fit(fitted).curve;
  }
  return curve;
}

std::vector<Check> joined(std::vector<Check> checks) {
  std::ranges::stable_sort(checks, {}, &Check::text);
  std::vector<Check> distinct;
  for (Check& check : checks) {
    if (distinct.empty() || distinct.back().text != check.text) {
      distinct.push_back(std::move(check));
    } else {
      std::ranges::copy(check.labels, std::back_inserter(distinct.back().labels));
    }
  }
  return distinct;
}

}  // namespace

SetCalibrator::SetCalibrator(Classifier classifier) : classifier_(std::move(classifier)) {
  classifier_.calibration = {};
}

std::vector<Check> SetCalibrator::check(const Batch& batch, const LabelLists& labels) const {
  const Predictions predictions = classifier_.predict_batch(batch, classifier_.candidate_count());
  std::vector<Check> checks;
  for (size_t row = 0; row < batch.size(); ++row) {
    if (predictions[row][0].label == no_id) continue;
    checks.push_back({key_of(batch[row], classifier_.schema.vocabulary),
                      classifier_.has_seen(batch[row]),
                      {labels[row].begin(), labels[row].end()},
                      {predictions[row].begin(), predictions[row].end()}});
  }
  return checks;
}

Classifier SetCalibrator::calibrated(std::vector<Check> checks, const Observer& observer) const {
  checks = joined(std::move(checks));
  std::vector<RankedSet> rows;
  std::vector<CheckedAnswer> firsts;
  std::vector<CheckedAnswer> answers;
  size_t unknown = 0;
  for (Check& check : checks) {
    RankedSet& row = rows.emplace_back(RankedSet{{}, std::move(check.ranking)});
    for (const std::string& label : std::set(check.labels.begin(), check.labels.end())) {
      if (!label.empty()) row.truths.push_back(classifier_.schema.labels.find(label));
    }
    unknown += !row.truths.empty() && std::ranges::min(row.truths) == no_id ? 1 : 0;
    for (const Scored& answer : row.ranking) {
      const CheckedAnswer checked{answer.score, has_label(row.truths, answer.label), check.is_seen};
      if (firsts.size() < rows.size()) firsts.push_back(checked);
      if (answer.score > 0) answers.push_back(checked);
    }
  }
  review_checked_rows(firsts, unknown, observer);

  Classifier calibrated = classifier_;
  Calibration& calibration = calibrated.calibration;
  calibration = Calibration::under(curve_for(answers), firsts);
  calibration.sets = JudgedSets();
  for (size_t row = 0; row < rows.size(); ++row) calibration.apply(rows[row].ranking, checks[row].is_seen);
  calibration.sets = JudgedSets::of(rows, classifier_.class_count(), classifier_.judged_sets()->best.is_macro != 0);
  return calibrated;
}

}  // namespace dyad
