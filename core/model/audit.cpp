#include "core/model/audit.h"

#include <algorithm>
#include <limits>
#include <set>
#include <tuple>

#include "core/base/error.h"
#include "core/data/splits.h"
#include "core/model/families.h"
#include "core/model/row_vectors.h"
#include "core/model/subset.h"
#include "core/model/trust.h"

namespace dyad {
namespace {

/// Each costs a training. A class of up to so many texts loses only the one that is judged.
constexpr uint32_t folds = 5;
/// A set's rarer labels are seldom among the usual candidates.
constexpr size_t set_candidates = 512;
/// A label that is still none has no probability, and is taken to be this likely beside its share of all rows.
constexpr double unlisted_lift = 0.15;

void require_two_texts(const Batch& batch, const Families& families) {
  std::set<uint32_t> with_terms;
  for (size_t row = 0; row < batch.size() && with_terms.size() < 2; ++row) {
    if (!batch.terms[row].empty() || batch.vectors.columns > 0) with_terms.insert(families.of_row[row]);
  }
  if (with_terms.size() < 2) fail("an audit needs at least two different texts, to judge each by the others");
}

Finding judge(const LabelledBatch& all, uint32_t row, uint32_t label, const Classifier& classifier,
              std::span<const Scored> ranking) {
  Finding finding{row, label};
  if (ranking[0].label == no_id) return finding;
  const uint32_t own = classifier.schema.labels.find(all.schema.labels[label]);
  // The classes that are no candidates share one probability, and the ranking ends with some of them.
  const auto listed = std::ranges::find(ranking, own, &Scored::label);
  if (own != no_id) finding.probability = listed == ranking.end() ? ranking.back().score : listed->score;
  if (all.schema.takes_sets && finding.probability == 0.0F)
    finding.probability = unlisted_lift * classifier.class_sizes[own] / static_cast<double>(classifier.training_rows());
  for (const Scored& answer : ranking) {
    const uint32_t suggested = all.schema.labels.find(classifier.label_of(answer.label));
    if (suggested != label && std::ranges::count(all.batch.labels[row], suggested) > 0) continue;
    finding.suggestion = {suggested, answer.score};
    break;
  }
  return finding;
}

/// Lower is more suspect. The ratio of the two probabilities finds more wrong labels than their difference does.
/// In a set, labels are no rivals; but a rare one is improbable even where it is right, so only sets bring
/// `class_sizes`.
double standing(const Finding& finding, std::span<const uint32_t> class_sizes) {
  if (finding.verdict() == Verdict::unjudged) return -finding.suggestion.score;
  if (finding.verdict() == Verdict::confirmed) return finding.suggestion.score;
  if (!class_sizes.empty()) return finding.probability.value_or(0) / std::sqrt(class_sizes[finding.label]);
  return finding.probability.value_or(0) / std::max(finding.suggestion.score, std::numeric_limits<float>::min());
}

}  // namespace

std::vector<Finding> audit(const Method& method, LabelledBatch rows, const Options& options, uint64_t seed,
                           const Observer& observer) {
  attach_encoder(rows.schema, observer);
  rows.batch = embedded(std::move(rows.batch), rows.schema, observer);
  const Families families = families_of(rows.batch, rows.schema.vocabulary);
  require_two_texts(rows.batch, families);
  const auto class_count = static_cast<uint32_t>(rows.schema.labels.size());
  const std::vector<uint32_t> fold_of = stratified_folds(families.labels, class_count, folds, seed);
  std::vector<Finding> findings;
  bool is_calibrated = true;
  Progress progress(observer, "judging the rows", folds);
  for (uint32_t fold = 0; fold < std::min<size_t>(folds, fold_of.size()); ++fold) {
    std::vector<uint32_t> judged;
    std::vector<uint32_t> others;
    for (uint32_t row = 0; row < rows.batch.size(); ++row)
      (fold_of[families.of_row[row]] == fold ? judged : others).push_back(row);
    const Subset subset(rows, others);
    Classifier classifier = Classifier::train_batch(method, subset.rows(), options, seed);
    if (rows.schema.takes_sets) classifier.options = options.with({{"candidates", std::to_string(set_candidates)}});
    require_confidence(classifier);
    is_calibrated = is_calibrated && why_uncalibrated(classifier).empty();
    const Predictions answers =
        classifier.predict_batch(subset.in_own_terms(rows.batch.select(judged)), 2 * classifier.candidate_count());
    for (size_t place = 0; place < judged.size(); ++place) {
      for (const uint32_t label : rows.batch.labels[judged[place]]) {
        if (label >= rows.schema.first_label())
          findings.push_back(judge(rows, judged[place], label, classifier, answers[place]));
      }
    }
    progress.advance();
  }
  if (!is_calibrated) observer.warn("too few rows have a classmate to calibrate the probabilities, so they are rough");
  std::vector<uint32_t> sizes;
  if (rows.schema.takes_sets) sizes = rows.batch.dataset(class_count, /*keeps_sets=*/true).class_sizes();
  std::ranges::sort(findings, {}, [&](const Finding& finding) {
    return std::tuple(finding.verdict(), standing(finding, sizes), finding.row, finding.label);
  });
  return findings;
}

}  // namespace dyad
