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

double threshold_of(const Classifier& classifier, const AnswerOptions& options, const Observer& observer) {
  require_fraction("min_probability", options.min_probability);
  require_fraction("precision", options.precision);
  if (const std::string why = why_uncalibrated(classifier); !why.empty()) observer.warn(why);
  if (!options.min_probability && !options.precision) return -INFINITY;
  const std::span<const Confidence> answers = require_confidence(classifier);
  const double least = options.min_probability.value_or(0);
  if (!options.precision) return least;
  const std::string_view source = source_of_confidence(classifier);
  const std::optional<double> threshold = threshold_for(classifier, *options.precision);
  if (!threshold) {
    fail(
        "no threshold reaches a precision of {} beyond doubt on the model's {}; ask for less, train on more rows, or "
        "check a "
        "few hundred more rows and run 'dyad calibrate' on them",
        *options.precision, count_of(answers.size(), source));
  }
  const double chosen = std::max(*threshold, least);
  observer.note(fmt::format("answering from a probability of {:.3f}, which covers {:.1f}% of the {}s", chosen,
                            100 * coverage_at(answers, chosen).coverage, source));
  return chosen;
}

}  // namespace

std::string_view name_of(Status status) {
  if (status == Status::ok) return "ok";
  return status == Status::doubtful ? "doubtful" : "no_known_term";
}

Guess guess_of(const Classifier& classifier, const Scored& scored) {
  const std::string_view label = classifier.label_of(scored.label);
  return {std::string(label), std::string(classifier.schema.classes.name_of(label)), scored.score};
}

Answerer::Answerer(const Classifier& classifier, const AnswerOptions& options, const Observer& observer)
    : classifier_(classifier),
      width_(std::min<size_t>(options.top_k, classifier.class_count())),
      threshold_(threshold_of(classifier, options, observer)) {
  if (width_ == 0) fail("top_k must be at least 1");
}

std::vector<Answer> Answerer::answer(const Batch& batch) const {
  const Predictions predictions = classifier_.predict_batch(batch, width_);
  std::vector<Answer> answers;
  answers.reserve(predictions.size());
  for (size_t row = 0; row < predictions.size(); ++row) answers.push_back(answer_of(predictions[row]));
  return answers;
}

Answer Answerer::answer_of(std::span<const Scored> ranking) const {
  Answer answer;
  if (ranking.front().label == no_id) return answer;
  answer.guesses.reserve(ranking.size());
  for (const Scored& scored : ranking) answer.guesses.push_back(guess_of(classifier_, scored));
  const Guess& best = answer.guesses.front();
  answer.score = best.score;
  answer.status = best.score < threshold_ ? Status::doubtful : Status::ok;
  if (answer.status == Status::ok) {
    answer.label = best.label;
    answer.name = best.name;
  }
  return answer;
}

}  // namespace dyad
