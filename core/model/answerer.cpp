#include "core/model/answerer.h"

#include <cmath>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/model/trust.h"

namespace dyad {
namespace {

void require_fraction(std::string_view name, std::optional<double> value) {
  if (value && !(*value >= 0 && *value <= 1)) fail("{} must be from 0 to 1, not {}", name, *value);
}

/// Throws if the rows cannot promise the precision.
Thresholds promised(const Classifier& classifier, double precision, bool backs_off) {
  if (backs_off) {
    if (const auto both = back_off_thresholds_for(classifier, precision)) return *both;
  } else if (const auto exact = threshold_for(classifier, precision)) {
    return {.exact = *exact};
  }
  const size_t rows = require_confidence(classifier).size();
  if (rows == 0 && classifier.coded && classifier.coded->size() == 0) {
    fail(
        "the model has no coded rows to promise a precision by; check a few hundred of its answers, and run 'dyad "
        "calibrate' on them");
  }
  fail(
      "no threshold reaches a precision of {} beyond doubt on the model's {}; ask for less, train on more rows, or "
      "check a few hundred more rows and run 'dyad calibrate' on them",
      precision, count_of(rows, source_of_confidence(classifier)));
}

Thresholds thresholds_of(const Classifier& classifier, const AnswerOptions& options, const Observer& observer) {
  require_fraction("min_probability", options.min_probability);
  require_fraction("precision", options.precision);
  if (const std::string why = why_uncalibrated(classifier); !why.empty()) observer.warn(why);
  if (options.back_off && (options.labels || classifier.schema.takes_sets))
    fail("backing off needs one label a row, and not sets");
  if (options.labels) return {.exact = -INFINITY};
  if (options.back_off && classifier.schema.classes.size() == 0)
    fail("backing off needs a model that was trained with a taxonomy");
  if (!options.min_probability && !options.precision) {
    if (options.back_off) fail("backing off needs a threshold; give a precision or a least probability");
    return {.exact = -INFINITY};
  }
  const std::span<const Confidence> answers = require_confidence(classifier);
  const double least = options.min_probability.value_or(0);
  if (!options.precision) return {least, least};
  const Thresholds found = promised(classifier, *options.precision, options.back_off);
  const Thresholds chosen{std::max(found.exact, least), std::max(found.coarse, least)};
  const std::string_view source = source_of_confidence(classifier);
  observer.note(std::isinf(chosen.exact)
                    ? fmt::format("the {}s cannot promise that precision of exact answers, so none is given", source)
                    : fmt::format("answering from a probability of {:.3f}, which covers {:.1f}% of the {}s",
                                  chosen.exact, 100 * coverage_at(answers, chosen.exact).coverage, source));
  if (!options.back_off) return chosen;
  observer.note(std::isinf(chosen.coarse)
                    ? fmt::format("the {}s cannot promise that precision of coarse answers, so none is given", source)
                    : fmt::format("backing off to ancestors from a probability of {:.3f}", chosen.coarse));
  return chosen;
}

}  // namespace

std::string_view name_of(Status status) {
  if (status == Status::ok) return "ok";
  if (status == Status::coarse) return "coarse";
  return status == Status::doubtful ? "doubtful" : "no_known_term";
}

Guess guess_of(const Classifier& classifier, const Scored& scored) {
  const std::string_view label = classifier.label_of(scored.label);
  return {std::string(label), std::string(classifier.schema.classes.name_of(label)), scored.score};
}

Answerer::Answerer(const Classifier& classifier, const AnswerOptions& options, const Observer& observer)
    : classifier_(classifier),
      width_(std::min<size_t>(options.top_k, classifier.schema.label_count())),
      thresholds_(thresholds_of(classifier, options, observer)) {
  if (width_ == 0) fail("top_k must be at least 1");
  if (options.back_off) back_off_.emplace(classifier.schema.classes, classifier.schema.labels);
  if (options.labels) set_rule_ = SetRule::chosen(classifier, options.min_probability, options.precision, observer);
}

size_t Answerer::ranked() const {
  return std::max({width_, back_off_ ? back_off_width : 0, set_rule_ ? set_rule_->most : 0});
}

std::vector<Answer> Answerer::answer(const Batch& batch) const {
  const Predictions predictions = classifier_.predict_batch(batch, ranked());
  std::vector<Answer> answers;
  answers.reserve(predictions.size());
  for (size_t row = 0; row < predictions.size(); ++row) answers.push_back(answer_of(predictions[row]));
  return answers;
}

Answer Answerer::answer_of(std::span<const Scored> ranking) const {
  Answer answer;
  if (ranking.front().label == no_id) return answer;
  answer.guesses.reserve(width_);
  for (const Scored& scored : ranking.first(width_)) answer.guesses.push_back(guess_of(classifier_, scored));
  const Guess& best = answer.guesses.front();
  answer.score = best.score;
  for (const Scored& scored : ranking.first(set_rule_ ? set_rule_->size_of_set(ranking) : 0))
    answer.labels.push_back(guess_of(classifier_, scored));
  const bool is_doubtful = set_rule_ ? answer.labels.empty() : best.score < thresholds_.exact;
  answer.status = is_doubtful ? Status::doubtful : Status::ok;
  if (answer.status == Status::ok) {
    answer.label = best.label;
    answer.name = best.name;
  } else if (back_off_) {
    const std::vector<Step> steps = back_off_->coarse_steps(ranking);
    const auto step =
        std::ranges::find_if(steps, [&](const Step& each) { return each.probability >= thresholds_.coarse; });
    if (step == steps.end()) return answer;
    const ClassTable& classes = classifier_.schema.classes;
    answer.label = classes.codes()[step->place];
    answer.name = classes.name(step->place);
    answer.score = step->probability;
    answer.status = Status::coarse;
  }
  return answer;
}

}  // namespace dyad
