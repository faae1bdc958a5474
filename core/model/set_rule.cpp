#include "core/model/set_rule.h"

#include <cmath>

#include "core/base/error.h"
#include "core/model/trust.h"

namespace dyad {

SetRule SetRule::usual(const Classifier& classifier) {
  if (const JudgedSets* judged = classifier.judged_sets())
    return {judged->best.threshold, judged->best.may_be_empty != 0 ? 0U : 1U, classifier.candidate_count()};
  const size_t count = std::clamp<size_t>(std::lround(classifier.labels_a_row()), 1, classifier.schema.label_count());
  return {0, count, count};
}

SetRule SetRule::chosen(const Classifier& classifier, std::optional<double> least, std::optional<double> precision,
                        const Observer& observer) {
  const JudgedSets* judged = classifier.judged_sets();
  const std::string_view source = source_of_confidence(classifier);
  SetRule rule = usual(classifier);
  if (!least && !precision) {
    observer.note(judged == nullptr
                      ? fmt::format("each set has a row's best {}, as many as in training; the method dyad with "
                                    "--multi-label set chooses how many",
                                    rule.most)
                      : fmt::format("each set has {} from a probability of {:.3f}",
                                    rule.fewest > 0 ? "a row's best label and those" : "the labels", rule.threshold));
    return rule;
  }
  if (judged == nullptr)
    fail("a threshold for sets needs a probability for each label; train the method dyad with --multi-label set");
  rule.threshold = least.value_or(0);
  rule.fewest = 0;
  if (!precision) return rule;
  const std::optional<double> promised = threshold_for(judged->labels.span(), *precision);
  if (!promised) {
    fail(
        "no threshold gives labels a precision of {} beyond doubt on the model's {}s; ask for less, train on more "
        "rows, or check a few hundred more rows and run 'dyad calibrate' on them",
        *precision, source);
  }
  rule.threshold = std::max(rule.threshold, *promised);
  observer.note(fmt::format("each set has the labels from a probability of {:.3f}", rule.threshold));
  return rule;
}

size_t SetRule::size_of_set(std::span<const Scored> ranking) const {
  if (ranking.front().label == no_id) return 0;
  size_t size = fewest;
  while (size < most && ranking[size].score >= threshold) ++size;
  return size;
}

}  // namespace dyad
