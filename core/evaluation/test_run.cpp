#include "core/evaluation/test_run.h"

#include <map>
#include <unordered_map>

namespace dyad {
namespace {

double sum_ranking_losses(Classifier classifier, const Batch& rows, const std::vector<Outcome>& outcomes) {
  if (classifier.options.has("candidates") && classifier.options.spec("candidates").acts_at_prediction) {
    classifier.set_prediction_options({{"candidates", std::to_string(classifier.class_count())}});
  }
  double sum = 0;
  for (uint32_t row = 0; row < rows.size(); ++row) {
    sum += ranking_loss(outcomes[row].truth, classifier.predict_batch(rows.select({&row, 1}), no_id)[0]);
  }
  return sum;
}

/// One for each row of the file.
std::vector<RankingTally> judge_rankings(const RecordBlock& block, const std::vector<Outcome>& outcomes,
                                         const Predictions& predictions, const InversePropensities& weights) {
  std::vector<RankingTally> tallies;
  std::vector<uint32_t> truths;
  for (size_t row = 0; row < outcomes.size(); ++row) {
    truths.push_back(outcomes[row].truth);
    if (row + 1 < outcomes.size() && block.records[row + 1].is_copy) continue;
    std::vector<uint32_t> answers(std::min(ranked_answers, predictions.width()));
    std::ranges::transform(predictions[row].first(answers.size()), answers.begin(), &Scored::label);
    tallies.push_back(RankingTally::of_row(truths, answers, weights));
    truths.clear();
  }
  return tallies;
}

Confidence confidence_of(const Outcome& outcome) { return {outcome.answer.score, outcome.rank == 0 ? 1U : 0U}; }

void summarise(const Classifier& classifier, TestRun& run) {
  const bool scores_all = classifier.candidate_count() == classifier.class_count();
  for (const Outcome& outcome : run.outcomes) {
    const bool trained = outcome.truth < classifier.class_count();
    const bool answered = outcome.answer.label != no_id;
    run.tally.add(outcome.truth, outcome.answer.label);
    run.untrained_class_rows += trained ? 0 : 1;
    run.rows_without_terms += answered ? 0 : 1;
    if (classifier.confidence()) run.confidence.push_back(confidence_of(outcome));
    run.top_5_accuracy += outcome.rank < 5 ? 1 : 0;
    run.candidate_recall += (scores_all ? trained && answered : outcome.rank < classifier.candidate_count()) ? 1 : 0;
  }
  sort_by_confidence(run.confidence);
  const auto rows = static_cast<double>(run.outcomes.size());
  run.top_5_accuracy /= rows;
  run.candidate_recall /= rows;
  if (run.ranking_loss) *run.ranking_loss /= rows;
}

}  // namespace

TestRun run_test(const Classifier& classifier, const std::string& path, const Options& layout, bool with_ranking_loss,
                 const Observer& observer) {
  TestRun run;
  run.labels = classifier.schema.labels.to_vector();
  std::unordered_map<std::string, uint32_t> untrained;
  const size_t candidates = classifier.candidate_count();
  const ClassTable& taxonomy = classifier.schema.classes;
  const bool backs_off = taxonomy.size() > 0 && classifier.confidence();
  const BackOff back_off(taxonomy, classifier.schema.labels);
  const InversePropensities weights(classifier.class_sizes.span(), classifier.training_rows());
  const size_t width = std::max<size_t>(backs_off ? back_off_width : ranked_answers,
                                        candidates < classifier.class_count() ? candidates : 0);

  classifier.read_batches(path, layout, Purpose::test, observer, [&](const RecordBlock& block, const Batch& rows) {
    const Predictions predictions = classifier.predict_batch(rows, width);
    std::vector<Outcome> outcomes;
    for (size_t row = 0; row < rows.size(); ++row) {
      const uint32_t truth = classifier.schema.labels.find(block.records[row].label);
      const Scored answer = predictions[row][0];
      const uint32_t rank = truth == no_id ? no_id : rank_of(truth, predictions[row]);
      outcomes.push_back({truth, answer, rank, classifier.has_seen(rows[row])});
      if (backs_off)
        back_off.judge(predictions[row], taxonomy.find(block.records[row].label), outcomes.back().is_seen,
                       outcomes.back().steps);
    }
    const double loss = with_ranking_loss ? sum_ranking_losses(classifier, rows, outcomes) : 0;
    return [&, outcomes, loss, rankings = judge_rankings(block, outcomes, predictions, weights)] {
      for (const RankingTally& row : rankings) run.ranking += row;
      if (with_ranking_loss) run.ranking_loss = run.ranking_loss.value_or(0) + loss;
      for (size_t row = 0; row < outcomes.size(); ++row) {
        Outcome& outcome = run.outcomes.emplace_back(outcomes[row]);
        if (outcome.truth != no_id) continue;
        const auto [entry, is_new] = untrained.emplace(block.records[row].label, run.labels.size());
        if (is_new) run.labels.push_back(entry->first);
        outcome.truth = entry->second;
      }
    };
  });
  summarise(classifier, run);
  return run;
}

std::vector<Confidence> confidence_where(const TestRun& run, bool is_seen) {
  std::vector<Confidence> answers;
  for (const Outcome& outcome : run.outcomes) {
    if (outcome.is_seen == is_seen) answers.push_back(confidence_of(outcome));
  }
  sort_by_confidence(answers);
  return answers;
}

std::vector<Confusion> commonest_confusions(const TestRun& run, size_t most) {
  std::map<std::pair<uint32_t, uint32_t>, uint64_t> counts;
  for (const Outcome& outcome : run.outcomes) {
    if (outcome.answer.label != no_id && outcome.answer.label != outcome.truth)
      ++counts[{outcome.truth, outcome.answer.label}];
  }
  std::vector<Confusion> confusions;
  confusions.reserve(counts.size());
  for (const auto& [classes, rows] : counts) confusions.push_back({classes.first, classes.second, rows});
  std::stable_sort(confusions.begin(), confusions.end(),
                   [](const Confusion& a, const Confusion& b) { return a.rows > b.rows; });
  confusions.resize(std::min(most, confusions.size()));
  return confusions;
}

}  // namespace dyad
