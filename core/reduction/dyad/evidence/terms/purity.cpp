#include "core/reduction/dyad/evidence/terms/groups.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/evidence/terms/purity.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/features/lanes_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

void purity_features(const KernelJob& job) {
  for (Block block(job); block.load();) {
    Lanes weighted_purity = all(0);
    Lanes weighted_root_purity = all(0);
    Lanes weighted_support_purity = all(0);
    Lanes specific_support_purity = all(0);
    Lanes repeated_purity = all(0);
    Lanes log_purity = all(0);
    Lanes loyalty_sum = all(0);
    Lanes loyal_centroid_match = all(0);
    for (const uint32_t index : block.shared_terms()) {
      const TermLanes term = block.term(index);
      const Lanes root_purity = term.weight * hn::Sqrt(term.purity);
      add(weighted_purity, term.weight, term.purity);
      weighted_root_purity += root_purity;
      add(weighted_support_purity, root_purity, hn::Sqrt(term.support));
      add(specific_support_purity, term.specificity, term.support * term.purity);
      add(repeated_purity, term.rows - term.is_shared, all(term.facts.per_document));
      log_purity += log1p(all(tuning.features.purity_scale) * term.purity);
      add(loyalty_sum, term.is_shared, term.loyalty);
      add(loyal_centroid_match, term.weight, hn::Sqrt(term.loyalty * term.centroid));
    }
    block.store(weighted_purity, weighted_root_purity, weighted_support_purity, specific_support_purity,
                repeated_purity, log_purity, loyalty_sum, loyal_centroid_match);
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad {
namespace kernels {

HWY_EXPORT(purity_features);
void purity_features(const KernelJob& job) { HWY_DYNAMIC_DISPATCH(purity_features)(job); }

}  // namespace kernels

FeatureGroup purity_group() {
  std::vector<Feature> features = {
      // Each term votes with the chance that a row which has it is of this class.
      {"weighted_purity", sum_shared([](const PairedTerm& term) { return term.weight * term.purity; })},
      // The same, with more say for terms that are spread over many classes.
      {"weighted_root_purity", sum_shared([](const PairedTerm& term) { return term.weight * std::sqrt(term.purity); })},
      // High only for terms that mark the class both ways: its rows have them, and others do not.
      {"weighted_support_purity",
       sum_shared([](const PairedTerm& term) { return term.weight * std::sqrt(term.support * term.purity); })},
      // The same, sharper, and by how few classes have the term.
      {"specific_support_purity",
       sum_shared([](const PairedTerm& term) { return term.specificity * term.support * term.purity; })},
      // Without a term's first row in the class, which may be chance.
      {"repeated_purity", sum_shared([](const PairedTerm& term) { return term.purity * (term.rows - 1) / term.rows; })},
      // Many weak votes, which add up as in naive Bayes.
      {"log_purity",
       sum_shared([](const PairedTerm& term) { return std::log1p(tuning.features.purity_scale * term.purity); })},
      // Whether the shared terms are of the sort that decides a class, whichever it is.
      {"loyalty_sum", sum_shared([](const PairedTerm& term) { return term.loyalty; })},
      // A cosine that trusts such terms.
      {"loyal_centroid_match",
       sum_shared([](const PairedTerm& term) { return term.weight * std::sqrt(term.loyalty * term.centroid); })},
  };
  return {"purity", std::move(features), kernels::purity_features};
}

}  // namespace dyad
#endif
