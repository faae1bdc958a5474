#include "core/reduction/joint_features.h"

#include "core/reduction/log_sum.h"

namespace dyad {

std::vector<std::string> joint_feature_names(FeatureSet set) {
  const bool paper = set == FeatureSet::paper;
  return {"log_class_counts",
          "log_rarity",
          "idf_sum",
          paper ? "frequency_idf" : "class_terms_shared",
          "log_frequency",
          "log_frequency_idf",
          "log_frequency_rarity",
          "shared_terms",
          "centroid_distance",
          paper ? "bm25" : "log_bm25"};
}

Row JointFeatureMaker::set_document(Row counts) {
  matcher_.set_query(counts.ids);
  idf_.clear();
  rarity_.clear();
  for (const uint32_t term : counts.ids) {
    idf_.push_back(index_.weighting.idf()[term]);
    rarity_.push_back(index_.statistics.length / index_.statistics.of_term[term].count);
  }
  return index_.weighting.apply(counts, weights_);
}

JointFeatures JointFeatureMaker::against(uint32_t label) {
  const SparseRow<ClassTerm> terms = index_.statistics.terms[label];
  const std::span<const Match> matches = matcher_.match(terms.ids);
  if (matches.empty()) return {0, 0, 0, 0, 0, 0, 0, 0, 1, 0};

  const ClassTotals& totals = index_.statistics.of_class[label];
  const double saturation = 0.25 + 0.75 * totals.length / index_.statistics.mean_class_length();
  LogSum counts, rarities, shares, idf_shares, rare_shares, damped_bm25;
  double idf_sum = 0, idf_share_sum = 0, dot = 0, bm25 = 0;
  for (const Match match : matches) {
    const ClassTerm& term = terms.values[match.in_class];
    const double idf = idf_[match.in_query];
    const double share = term.count / totals.length;  // r_t
    const double bm25_term = idf * 2 * term.count / (term.count + saturation);
    counts.add_log1p(term.count);
    rarities.add_log1p(rarity_[match.in_query]);
    shares.add_log1p(share);
    idf_shares.add_log1p(share * idf);
    rare_shares.add_log1p(share * rarity_[match.in_query]);
    damped_bm25.add_log1p(bm25_term);
    idf_sum += idf;
    idf_share_sum += share * idf;
    dot += double{weights_[match.in_query]} * term.weight;
    bm25 += bm25_term;
  }
  const auto shared = static_cast<double>(matches.size());
  const bool paper = set_ == FeatureSet::paper;
  return {counts.value(),
          rarities.value(),
          idf_sum,
          paper ? idf_share_sum : shared / static_cast<double>(terms.size()),
          shares.value(),
          idf_shares.value(),
          rare_shares.value(),
          shared,
          1 - (dot > 0 ? dot / std::sqrt(totals.squared_weight) : 0),
          paper ? bm25 : damped_bm25.value()};
}

}  // namespace dyad
