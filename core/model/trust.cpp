#include "core/model/trust.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/model/set_calibration.h"

namespace dyad {
namespace {

/// With fewer rows, or fewer right answers among them, the prior sets the probabilities and not the data.
constexpr size_t fewest_rows = 30;
constexpr size_t fewest_right = 10;
/// The precision whose coverage the summary gives.
constexpr double usual_precision = 0.9;

bool is_checked(const Classifier& classifier) { return !classifier.calibration.checked.empty(); }

}  // namespace

std::span<const Confidence> require_confidence(const Classifier& classifier) {
  const auto answers = classifier.confidence();
  if (!answers) fail("the scores of method '{}' are no probabilities; use the method dyad", classifier.method->name);
  return *answers;
}

std::optional<double> threshold_for(const Classifier& classifier, double precision) {
  return threshold_for(require_confidence(classifier), precision, classifier.calibration.unseen.span());
}

std::optional<Thresholds> back_off_thresholds_for(const Classifier& classifier, double precision) {
  const std::optional<double> exact = threshold_for(classifier, precision);
  const auto steps = is_checked(classifier) ? classifier.calibration.steps.span() : classifier.model->held_out_steps();
  const std::optional<double> coarse = coarse_threshold(steps, exact.value_or(INFINITY), precision);
  if (!exact && !coarse) return std::nullopt;
  return Thresholds{exact.value_or(INFINITY), coarse.value_or(INFINITY)};
}

std::string why_uncalibrated(const Classifier& classifier) {
  const auto answers = classifier.confidence();
  if (!answers || is_checked(classifier)) return "";
  const size_t testable = answers->size() - classifier.model->lone_held_out();
  if (testable >= fewest_rows && right_count(*answers) >= fewest_right) return "";
  if (classifier.coded && classifier.coded->size() == 0) {
    return "the scores are not calibrated, for the model has no coded rows; check a few hundred of its answers, and "
           "run 'dyad calibrate' on them";
  }
  return fmt::format(
      "the scores are not calibrated, so do not read them as probabilities: training could test them on {}, {} of "
      "them answered rightly; train on more rows a class, or run 'dyad calibrate' on rows that you have checked",
      count_of(testable, "held-out row"), right_count(*answers));
}

std::string_view source_of_confidence(const Classifier& classifier) {
  return is_checked(classifier) ? "checked row" : "held-out row";
}

std::string summary_of_confidence(const Classifier& classifier) {
  const auto answers = classifier.confidence();
  if (!answers || !why_uncalibrated(classifier).empty()) return "";
  const size_t lone = is_checked(classifier) ? 0 : classifier.model->lone_held_out();
  if (const JudgedSets* sets = classifier.judged_sets()) {
    const std::string first = fmt::format("precision at 1 {:.1f}%; ", 100 * accuracy_of(*answers));
    return fmt::format("on {}: {}{}-F1 of the sets {:.1f}%, from a probability of {:.3f}",
                       count_of(answers->size(), source_of_confidence(classifier)),
                       sets->best.may_be_empty != 0 ? "" : first, sets->best.is_macro != 0 ? "macro" : "micro",
                       100 * sets->best.f1, sets->best.threshold);
  }
  std::string line = fmt::format("{}: {:.1f}% of {}",
                                 is_checked(classifier) ? "accuracy on checked rows" : "held-out accuracy on new texts",
                                 100 * accuracy_of(*answers, lone), count_of(answers->size() - lone, "row"));
  if (lone > 0) line += fmt::format(" (without {} alone in a class)", count_of(lone, "row"));
  const std::optional<double> threshold = threshold_for(classifier, usual_precision);
  return fmt::format("{}; coverage at --precision {}: {}", line, usual_precision,
                     threshold ? fmt::format("{:.1f}%", 100 * coverage_at(*answers, *threshold).coverage)
                               : "none, for these rows cannot promise it");
}

void review_checked_rows(std::span<const CheckedAnswer> answers, size_t unknown, const Observer& observer) {
  const size_t seen = std::ranges::count_if(answers, &CheckedAnswer::is_seen);
  if (answers.size() - seen < fewest_rows) {
    fail(
        "calibration needs at least {} distinct texts that the model can answer and has not learned from, and a few "
        "hundred serve better; there are {}, beside {} that it has learned from",
        fewest_rows, answers.size() - seen, seen);
  }
  if (unknown == answers.size()) fail("none of the checked rows has a label that the model knows");
  if (unknown > 0)
    observer.warn(
        fmt::format("the model lacks the class of {}, which count as wrong", count_of(unknown, "checked row")));
  if (seen > 0)
    observer.note(
        fmt::format("the model has learned from {} of the {}", seen, count_of(answers.size(), "checked text")));
}

Calibrator::Calibrator(Classifier classifier) : classifier_(std::move(classifier)) {
  require_confidence(classifier_);
  classifier_.calibration = {};
}

std::vector<Calibrator::Check> Calibrator::check(const Batch& batch, std::span<const std::string_view> labels) const {
  if (labels.size() != batch.size())
    fail("each row needs one label, not {} for {}", count_of(labels.size(), "label"), count_of(batch.size(), "row"));
  const ClassTable& classes = classifier_.schema.classes;
  const Predictions predictions = classifier_.predict_batch(batch, classes.size() > 0 ? back_off_width : 1);
  std::vector<Check> checks;
  for (size_t row = 0; row < batch.size(); ++row) {
    const Scored answer = predictions[row][0];
    if (answer.label == no_id) continue;
    const uint32_t label = classifier_.schema.labels.find(labels[row]);
    checks.push_back({key_of(batch[row], classifier_.schema.vocabulary),
                      label,
                      {answer.score, answer.label == label, classifier_.has_seen(batch[row])},
                      classes.find(labels[row]),
                      {predictions[row].begin(), predictions[row].end()}});
  }
  return checks;
}

Classifier Calibrator::calibrated(std::vector<Check> checks, const Observer& observer) const {
  const auto identity = [](const Check& check) { return std::pair(check.text, check.label); };
  std::ranges::sort(checks, {}, identity);
  const auto are_same = [&](const Check& first, const Check& second) { return identity(first) == identity(second); };
  checks.erase(std::unique(checks.begin(), checks.end(), are_same), checks.end());
  std::vector<CheckedAnswer> answers(checks.size());
  std::ranges::transform(checks, answers.begin(), &Check::answer);

  review_checked_rows(answers, std::ranges::count(checks, no_id, &Check::label), observer);
  if (classifier_.seen.empty())
    observer.warn(
        "this model does not know its training texts; the result holds only if no checked row is one of them");
  Classifier calibrated = classifier_;
  calibrated.calibration = Calibration::fit(answers);
  const BackOff back_off(classifier_.schema.classes, classifier_.schema.labels);
  std::vector<JudgedStep> steps;
  for (Check& check : checks) {
    calibrated.calibration.apply(check.ranking, check.answer.is_seen);
    back_off.judge(check.ranking, check.place, check.answer.is_seen, steps);
  }
  calibrated.calibration.steps = std::move(steps);
  return calibrated;
}

Classifier calibrate_from_memory(const Classifier& classifier, const MemoryRows& rows,
                                 std::span<const std::string_view> labels, const Observer& observer,
                                 const DenseRows& vectors, const SetSizes& set_sizes) {
  if (classifier.judged_sets() != nullptr) {
    const SetCalibrator calibrator(classifier);
    const LabelLists lists = lists_of(labels, set_sizes, size_of(rows));
    return calibrator.calibrated(calibrator.check(classifier.batch_of(rows, observer, vectors), lists), observer);
  }
  if (set_sizes) fail("the model takes one label a row");
  const Calibrator calibrator(classifier);
  return calibrator.calibrated(calibrator.check(classifier.batch_of(rows, observer, vectors), labels), observer);
}

}  // namespace dyad
