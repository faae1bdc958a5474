#include "core/evaluation/test_run.h"

#include <map>
#include <unordered_map>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/strings.h"
#include "core/model/given_sets.h"
#include "core/model/set_rule.h"

namespace dyad {
namespace {

/// Most candidates are less probable, and would make any model seem calibrated.
constexpr float least_judged = 0.05F;

/// A row of the file, with all its labels.
struct JudgedRow {
  std::vector<Outcome> outcomes;
  std::vector<std::string> labels;
  RankingTally ranking = {};
  std::vector<uint32_t> set = {};
  std::vector<Confidence> label_confidence = {};
  double loss = 0;
  bool is_seen = false;
  /// Only for a model of sets, whose rows may have to be joined: the answers, and a hash of the text and given vector.
  std::vector<Scored> answers = {};
  uint64_t key = 0;
};

class Judge {
 public:
  Judge(const Classifier& classifier, bool with_ranking_loss)
      : classifier_(classifier),
        back_off_(classifier.schema.classes, classifier.schema.labels),
        backs_off_(classifier.schema.classes.size() > 0 && classifier.confidence() && !classifier.schema.takes_sets),
        weights_(classifier.class_sizes.span(), classifier.training_rows()),
        set_rule_(SetRule::usual(classifier)) {
    if (!with_ranking_loss) return;
    ranks_all_ = classifier;
    if (classifier.options.has("candidates") && classifier.options.spec("candidates").acts_at_prediction)
      ranks_all_->set_prediction_options({{"candidates", std::to_string(classifier.class_count())}});
  }

  std::vector<JudgedRow> judge(const RecordBlock& records, const Batch& batch) const {
    const BlockSets block(records, batch);
    const size_t candidates = classifier_.candidate_count();
    const Predictions predictions = classifier_.predict_batch(
        block.rows, std::max({backs_off_ ? back_off_width : ranked_answers, set_rule_.most,
                              candidates < classifier_.schema.label_count() ? candidates : 0}));
    std::vector<JudgedRow> rows;
    for (uint32_t row = 0; row < block.rows.size(); ++row) {
      rows.push_back(judge_row({block.labels[row].begin(), block.labels[row].end()}, predictions[row],
                               classifier_.has_seen(block.rows[row])));
      if (classifier_.schema.takes_sets) {
        rows.back().answers.assign(predictions[row].begin(), predictions[row].end());
        rows.back().key = hash_bytes(block.bodies[row]) + hash_of_vector(block.rows[row].given_vector());
      }
      if (!ranks_all_) continue;
      const Predictions all = ranks_all_->predict_batch(block.rows.select({&row, 1}), no_id);
      for (const Outcome& outcome : rows.back().outcomes) rows.back().loss += ranking_loss(outcome.truth, all[0]);
    }
    return rows;
  }

  /// Equal rows, which have at most one label each, become one with them all.
  std::vector<JudgedRow> joined(std::vector<JudgedRow> spread) const {
    std::vector<JudgedRow> rows;
    std::unordered_map<uint64_t, size_t> places;
    for (JudgedRow& row : spread) {
      const auto [entry, is_new] = places.emplace(row.key, rows.size());
      if (is_new) {
        rows.push_back(std::move(row));
      } else if (JudgedRow& first = rows[entry->second];
                 !row.labels.empty() && std::ranges::count(first.labels, row.labels[0]) == 0) {
        const double loss = first.loss + row.loss;
        first.labels.push_back(row.labels[0]);
        first = judge_row(first.labels, row.answers, row.is_seen);
        first.loss = loss;
      }
    }
    return rows;
  }

 private:
  JudgedRow judge_row(std::vector<std::string> labels, std::span<const Scored> ranking, bool is_seen) const {
    std::erase(labels, "");
    JudgedRow row{.outcomes = {}, .labels = std::move(labels), .is_seen = is_seen};
    std::vector<uint32_t> truths;
    for (const std::string& label : row.labels) {
      const uint32_t truth = truths.emplace_back(classifier_.schema.labels.find(label));
      row.outcomes.push_back({truth, ranking[0], truth == no_id ? no_id : rank_of(truth, ranking), is_seen});
      if (backs_off_)
        back_off_.judge(ranking, classifier_.schema.classes.find(label), is_seen, row.outcomes.back().steps);
    }
    row.set.resize(ranking.size());
    std::ranges::transform(ranking, row.set.begin(), &Scored::label);
    if (!truths.empty())
      row.ranking =
          RankingTally::of_row(truths, std::span(row.set).first(std::min(ranked_answers, ranking.size())), weights_);
    row.set.resize(set_rule_.size_of_set(ranking));
    for (const Scored& answer : ranking.first(classifier_.judged_sets() == nullptr ? 0 : ranking.size())) {
      if (!row.label_confidence.empty() && answer.score < least_judged) break;
      row.label_confidence.push_back(
          {answer.score, answer.label != no_id && has_label(truths, answer.label) ? 1U : 0U});
    }
    return row;
  }

  const Classifier& classifier_;
  BackOff back_off_;
  bool backs_off_;
  InversePropensities weights_;
  SetRule set_rule_;
  std::optional<Classifier> ranks_all_;
};

/// `untrained` numbers the labels that the model lacks.
void add_row(const JudgedRow& row, std::unordered_map<std::string, uint32_t>& untrained, TestRun& run) {
  std::vector<uint32_t> truths;
  for (size_t place = 0; place < row.outcomes.size(); ++place) {
    Outcome& outcome = run.outcomes.emplace_back(row.outcomes[place]);
    if (outcome.truth == no_id) {
      const auto [entry, is_new] = untrained.emplace(row.labels[place], run.labels.size());
      if (is_new) run.labels.push_back(entry->first);
      outcome.truth = entry->second;
    }
    truths.push_back(outcome.truth);
  }
  run.ranking += row.ranking;
  run.sets.add(truths, row.set);
  if (run.ranking_loss) *run.ranking_loss += row.loss;
  if (!row.label_confidence.empty()) run.confidence.push_back(row.label_confidence[0]);
  std::ranges::copy(row.label_confidence, std::back_inserter(run.label_confidence));
}

Confidence confidence_of(const Outcome& outcome) { return {outcome.answer.score, outcome.rank == 0 ? 1U : 0U}; }

void summarise(const Classifier& classifier, TestRun& run) {
  const bool scores_all = classifier.candidate_count() == classifier.schema.label_count();
  for (const Outcome& outcome : run.outcomes) {
    const bool trained = outcome.truth < classifier.class_count();
    const bool answered = outcome.answer.label != no_id;
    run.tally.add(outcome.truth, outcome.answer.label);
    run.untrained_class_rows += trained ? 0 : 1;
    run.rows_without_terms += answered ? 0 : 1;
    if (classifier.confidence() && classifier.judged_sets() == nullptr)
      run.confidence.push_back(confidence_of(outcome));
    run.top_5_accuracy += outcome.rank < 5 ? 1 : 0;
    run.candidate_recall += (scores_all ? trained && answered : outcome.rank < classifier.candidate_count()) ? 1 : 0;
  }
  sort_by_confidence(run.confidence);
  sort_by_confidence(run.label_confidence);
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
  if (with_ranking_loss) run.ranking_loss = 0;
  std::unordered_map<std::string, uint32_t> untrained;
  const Judge judge(classifier, with_ranking_loss);
  ReadRequest request = classifier.request_for(path, layout, Purpose::test);
  request.skips_copies = true;
  RecordSource source(std::move(request));
  // As in training, sets are spread over equal rows if no row has several labels.
  bool may_be_spread = classifier.schema.takes_sets;
  std::vector<JudgedRow> waiting;
  classifier.read_batches(source, observer, [&](const RecordBlock& block, const Batch& batch) {
    return [&, rows = judge.judge(block, batch)]() mutable {
      for (const JudgedRow& row : rows) may_be_spread = may_be_spread && row.labels.size() <= 1;
      std::ranges::move(rows, std::back_inserter(waiting));
      if (may_be_spread) return;
      for (const JudgedRow& row : waiting) add_row(row, untrained, run);
      waiting.clear();
    };
  });
  const size_t spread = waiting.size();
  waiting = judge.joined(std::move(waiting));
  if (waiting.size() < spread) {
    observer.note(fmt::format("joined the labels of equal rows: {} of {}", count_of(waiting.size(), "distinct text"),
                              count_of(spread, "row")));
  }
  for (const JudgedRow& row : waiting) add_row(row, untrained, run);
  if (run.outcomes.empty()) fail("{}: no row has a label", source.name());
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
