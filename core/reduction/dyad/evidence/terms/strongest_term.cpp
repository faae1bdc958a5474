#include "core/reduction/dyad/evidence/terms/groups.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/evidence/terms/strongest_term.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/features/lanes_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

void strongest_term_features(const KernelJob& job) {
  for (Block block(job); block.load();) {
    Lanes purity = all(0);
    Lanes specific_support = all(0);
    Lanes support_purity = all(0);
    Lanes centroid_match = all(0);
    Lanes repeated_support_purity = all(0);
    for (const uint32_t index : block.shared_terms()) {
      const TermLanes term = block.term(index);
      lift(purity, term.purity);
      lift(specific_support, term.support * term.specificity);
      lift(support_purity, term.support * term.purity);
      lift(centroid_match, term.weight * term.centroid);
      lift(repeated_support_purity, term.repeated_support * term.purity * term.specificity);
    }
    block.store(purity, specific_support, support_purity, centroid_match, repeated_support_purity);
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad {
namespace kernels {

HWY_EXPORT(strongest_term_features);
void strongest_term_features(const KernelJob& job) { HWY_DYNAMIC_DISPATCH(strongest_term_features)(job); }

}  // namespace kernels

FeatureGroup strongest_term_group() {
  std::vector<Feature> features = {
      // A term that hardly occurs outside the class.
      {"best_purity", best_shared([](const PairedTerm& term) { return term.purity; })},
      // One that most of its rows have, and few classes.
      {"best_specific_support", best_shared([](const PairedTerm& term) { return term.support * term.specificity; })},
      // One that is all but the class's name.
      {"best_support_purity", best_shared([](const PairedTerm& term) { return term.support * term.purity; })},
      // The largest part of the cosine.
      {"best_centroid_match", best_shared([](const PairedTerm& term) { return term.weight * term.centroid; })},
      // A name that more than one row vouches for.
      {"best_repeated_support_purity",
       best_shared([](const PairedTerm& term) { return term.repeated_support * term.purity * term.specificity; })},
  };
  return {"strongest_term", std::move(features), kernels::strongest_term_features};
}

}  // namespace dyad
#endif
