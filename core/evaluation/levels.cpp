#include "core/evaluation/levels.h"

namespace dyad {
namespace {

/// Null unless the answer is coarse.
const JudgedStep* step_at(const Outcome& outcome, const Thresholds& thresholds) {
  if (outcome.answer.score >= thresholds.exact) return nullptr;
  const auto step =
      std::ranges::find_if(outcome.steps, [&](const JudgedStep& each) { return each.is_taken_at(thresholds.coarse); });
  return step == outcome.steps.end() ? nullptr : &*step;
}

}  // namespace

std::vector<LevelResult> results_by_level(const Classifier& classifier, const TestRun& run,
                                          const Thresholds& thresholds) {
  const ClassTable& table = classifier.schema.classes;
  std::vector<LevelResult> results;
  for (const Outcome& outcome : run.outcomes) {
    const uint32_t truth = table.find(run.labels[outcome.truth]);
    const uint32_t guess = table.find(classifier.label_of(outcome.answer.label));
    const JudgedStep* step = step_at(outcome, thresholds);
    uint32_t deepest = step != nullptr ? step->level : 0;
    if (guess != no_id && outcome.answer.score >= thresholds.exact) deepest = table.level(guess);
    for (uint32_t place = truth; place != no_id; place = table.parent(place)) {
      const uint32_t level = table.level(place);
      while (results.size() < level) results.push_back({static_cast<uint32_t>(results.size() + 1)});
      LevelResult& result = results[level - 1];
      const bool is_right = table.ancestor_on(level, guess) == place;
      const bool is_answered = deepest >= level;
      ++result.rows;
      result.right += is_right ? 1 : 0;
      result.answered += is_answered ? 1 : 0;
      result.answered_rightly += is_answered && is_right ? 1 : 0;
    }
  }
  return results;
}

Coverage coarse_coverage(const TestRun& run, const Thresholds& thresholds) {
  double answered = 0;
  double right = 0;
  for (const Outcome& outcome : run.outcomes) {
    const JudgedStep* step = step_at(outcome, thresholds);
    answered += step != nullptr ? 1 : 0;
    right += step != nullptr ? step->is_right : 0;
  }
  return {thresholds.coarse, answered / static_cast<double>(run.outcomes.size()), right / std::max(answered, 1.0)};
}

}  // namespace dyad
