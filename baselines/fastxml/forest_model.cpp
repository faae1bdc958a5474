#include "baselines/fastxml/forest_model.h"

#include <cmath>

#include "baselines/svm_options.h"

namespace dyad::fastxml {
namespace {

struct Scratch {
  TermMatcher matcher;
  /// By class; all 0 between rows.
  std::vector<float> sums = {};
  std::vector<float> weights = {};
  std::vector<Scored> ranking = {};
};

/// The weighted geometric mean of the trees' score and the tail classifier's, as its logarithm.
void rerank(Row row, const SparseRows& centroids, const Options& options, Scratch& scratch) {
  const double alpha = options.real("alpha");
  const double gamma = options.real("gamma");
  const double length = std::sqrt(std::max(squared_length(row), 1e-30));
  for (Scored& answer : scratch.ranking) {
    const Row centroid = centroids[answer.label];
    double product = 0;
    for (const Match match : scratch.matcher.match(centroid.ids))
      product += row.values[match.in_query] * centroid.values[match.in_class];
    const double exponent = gamma * (2 - 2 * product / length);
    const double log_tail = -exponent - std::log1p(std::exp(-exponent));
    answer.score = static_cast<float>(alpha * std::log(answer.score) + (1 - alpha) * log_tail);
  }
}

}  // namespace

std::vector<OptionSpec> forest_options(const std::vector<OptionSpec>& own) {
  std::vector<OptionSpec> all =
      svm_options({OptionSpec::integer("trees", 50, 1, 10'000, "the trees of the ensemble"),
                   OptionSpec::integer("leaf_rows", 10, 1, 1'000'000, "a node with no more rows is a leaf"),
                   OptionSpec::integer("leaf_labels", 100, 1, 1'000'000, "the most classes that a leaf keeps")});
  all.insert(all.end(), own.begin(), own.end());
  return all;
}

void ForestModel::predict(const SparseRows& rows, const Options& options, Predictions& predictions) const {
  const auto rank = [&](Row counts, Scratch& scratch) {
    auto& [matcher, sums, weights, ranking] = scratch;
    const Row row = weighting_.apply(counts, weights);
    matcher.set_query(row.ids);
    ranking.clear();
    for (const uint32_t root : forest_.roots) {
      const Row leaf = forest_.leaf(root, row, matcher);
      for (size_t entry = 0; entry < leaf.size(); ++entry) {
        if (sums[leaf.ids[entry]] == 0) ranking.push_back({leaf.ids[entry], 0});
        sums[leaf.ids[entry]] += leaf.values[entry];
      }
    }
    for (Scored& answer : ranking) answer.score = sums[answer.label] / static_cast<float>(forest_.roots.size());
    if (centroids_) rerank(row, *centroids_, options, scratch);
    sort_by_score(ranking);
    // The classes that no leaf holds come last, in their own order.
    const float unfound = centroids_ && !ranking.empty() ? ranking.back().score - 1 : 0;
    for (uint32_t label = 0; ranking.size() < predictions.width(); ++label) {
      if (sums[label] == 0) ranking.push_back({label, unfound});
    }
    for (const Scored& answer : ranking) sums[answer.label] = 0;
    return std::span<const Scored>(ranking);
  };
  rank_rows(
      rows, predictions,
      [&] {
        return Scratch{TermMatcher(rows.columns), std::vector<float>(forest_.contents.columns)};
      },
      rank);
}

void ForestModel::save(ModelWriter& writer) const {
  weighting_.save(writer);
  forest_.save(writer);
  if (centroids_) centroids_->save(writer, "centroids");
}

std::unique_ptr<Model> ForestModel::load(const StoredModel& stored) {
  std::optional<SparseRows> centroids;
  if (stored.options.has("alpha"))
    centroids = SparseRows::load(stored.reader, "centroids", stored.class_count, stored.term_count);
  return std::make_unique<ForestModel>(Weighting::load(stored.reader, stored.term_count), Forest::load(stored),
                                       centroids);
}

}  // namespace dyad::fastxml
