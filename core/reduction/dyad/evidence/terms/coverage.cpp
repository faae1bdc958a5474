#include "core/reduction/dyad/evidence/terms/groups.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/evidence/terms/coverage.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/features/lanes_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

void coverage_features(const KernelJob& job) {
  for (Block block(job); block.load();) {
    Lanes document_covered = all(0);
    Lanes document_covered_by_support = all(0);
    Lanes weighted_lift = all(0);
    Lanes specific_support = all(0);
    Lanes specific_row_count = all(0);
    Lanes centroid_covered = all(0);
    Lanes support_sum = all(0);
    for (const uint32_t index : block.shared_terms()) {
      const TermLanes term = block.term(index);
      const Lanes squared_weight = term.weight * term.weight;
      const Lanes specific_weight = term.weight * term.specificity;
      add(document_covered, term.is_shared, squared_weight);
      add(document_covered_by_support, squared_weight, term.support);
      add(weighted_lift, term.weight, log1p(term.frequency * all(term.facts.rarity)));
      add(specific_support, specific_weight, hn::Sqrt(term.support));
      add(specific_row_count, specific_weight, log1p(term.rows));
      add(centroid_covered, term.centroid, term.centroid);
      support_sum += term.support;
    }
    block.store(document_covered, document_covered_by_support, weighted_lift, specific_support, specific_row_count,
                centroid_covered, support_sum);
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad {
namespace kernels {

HWY_EXPORT(coverage_features);
void coverage_features(const KernelJob& job) { HWY_DYNAMIC_DISPATCH(coverage_features)(job); }

}  // namespace kernels

FeatureGroup coverage_group() {
  std::vector<Feature> features = {
      // 1 if the class has every term of the document. A cosine cannot tell that.
      {"document_covered", sum_shared([](const PairedTerm& term) { return term.weight * term.weight; })},
      // A large class has most terms somewhere, so this counts a term as far as its rows agree on it.
      {"document_covered_by_support",
       sum_shared([](const PairedTerm& term) { return term.weight * term.weight * term.support; })},
      // The paper's log_frequency_rarity, by what each term means to the document.
      {"weighted_lift",
       sum_shared([](const PairedTerm& term) { return term.weight * std::log1p(term.frequency * term.rarity); })},
      // Terms that few classes have, and many rows of this one.
      {"specific_support",
       sum_shared([](const PairedTerm& term) { return term.weight * term.specificity * std::sqrt(term.support); })},
      // The same by number of rows, for ten of a hundred are surer than one of ten.
      {"specific_row_count",
       sum_shared([](const PairedTerm& term) { return term.weight * term.specificity * std::log1p(term.rows); })},
      // 1 if the document has every term of the class.
      {"centroid_covered", sum_shared([](const PairedTerm& term) { return term.centroid * term.centroid; })},
      // The terms that the document shares with a row of the class, on average.
      {"support_sum", sum_shared([](const PairedTerm& term) { return term.support; })},
  };
  return {"coverage", std::move(features), kernels::coverage_features};
}

}  // namespace dyad
#endif
