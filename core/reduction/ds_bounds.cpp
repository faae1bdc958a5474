#include "core/reduction/ds_bounds.h"

#include "core/reduction/ds.h"

namespace dyad {
namespace {

/// A tie counts as misordered.
double misordered_share(const Pairs& pairs, const std::vector<double>& scorer, const std::vector<bool>& counted = {}) {
  double wrong = 0;
  double all = 0;
  for (size_t pair = 0; pair < pairs.size(); ++pair) {
    if (!counted.empty() && !counted[pair / (pairs.size() / counted.size())]) continue;
    const double score =
        std::inner_product(scorer.begin(), scorer.end(), &pairs.differences[pair * joint_feature_count], 0.0);
    wrong += pairs.targets[pair] * score > 0 ? 0 : 1;
    ++all;
  }
  return wrong / all;
}

}  // namespace

ReductionBounds reduction_bounds(const Classifier& classifier, const Dataset& train, const Dataset& test,
                                 double delta) {
  const ClassIndex index = ClassIndex::build(train, classifier.model->weighting());
  const auto scorer = std::get<std::vector<double>>(classifier.model->facts().at(0).second);
  const DsSample sample = draw_ds_sample(train, classifier.options, classifier.seed);
  const auto ranking_loss = [&](const Dataset& data) {
    std::vector<uint32_t> rows(data.size());
    std::iota(rows.begin(), rows.end(), 0);
    Random(classifier.seed).shuffle(rows);
    rows.resize(std::min<size_t>(rows.size(), 20'000));
    return misordered_share(make_pairs(data, index, {rows, std::min(100U, train.class_count - 1), sample.features, 1}),
                            scorer);
  };
  const auto rows = static_cast<double>(train.size());
  ReductionBounds result{
      {full_reduction_bound(ranking_loss(train), rademacher_bound(rows, joint_feature_count), rows, delta)},
      ranking_loss(test)};
  if (classifier.options.text("sampling") == "full") return result;

  // The theorem draws without replacement, so a row that a small class repeats counts once.
  std::vector<bool> is_drawn(train.size());
  std::vector<bool> is_first;
  std::vector<uint32_t> drawn(train.class_count);
  for (const uint32_t row : sample.rows) {
    is_first.push_back(!is_drawn[row]);
    drawn[train.labels[row]] += is_drawn[row] ? 0 : 1;
    is_drawn[row] = true;
  }
  const double loss = misordered_share(make_pairs(train, index, sample.plan()), scorer, is_first);
  const double complexity = rademacher_bound(std::accumulate(drawn.begin(), drawn.end(), 0.0), joint_feature_count);
  for (const Bound& bound : double_sampling_bounds(
           {classifier.class_sizes.span(), drawn, static_cast<double>(sample.rivals), loss, complexity}, delta))
    result.bounds.push_back(bound);
  return result;
}

}  // namespace dyad
