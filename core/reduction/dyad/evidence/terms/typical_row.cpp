#include "core/reduction/dyad/evidence/terms/groups.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/evidence/terms/typical_row.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/features/lanes_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

void typical_row_features(const KernelJob& job) {
  for (Block block(job); block.load();) {
    Lanes match = all(0);
    Lanes covered = all(0);
    Lanes overlap = all(0);
    Lanes match_by_purity = all(0);
    Lanes best_match = all(0);
    for (const uint32_t index : block.shared_terms()) {
      const TermLanes term = block.term(index);
      const Lanes lesser = hn::Min(term.weight, term.typical);
      add(match, term.weight, term.typical);
      add(covered, term.typical, term.typical);
      add(overlap, lesser, lesser);
      add(match_by_purity, term.weight * term.typical, term.purity);
      lift(best_match, term.weight * term.typical);
    }
    block.store(match, covered, overlap, match_by_purity, best_match);
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad {
namespace kernels {

HWY_EXPORT(typical_row_features);
void typical_row_features(const KernelJob& job) { HWY_DYNAMIC_DISPATCH(typical_row_features)(job); }

}  // namespace kernels

FeatureGroup typical_row_group() {
  std::vector<Feature> features = {
      // The cosine with that row, if one row has all the shared terms.
      {"typical_row_match", sum_shared([](const PairedTerm& term) { return term.weight * term.typical; })},
      // Near 1 if the shared terms are all of such a row; above 1 if they come from several.
      {"typical_row_covered", sum_shared([](const PairedTerm& term) { return term.typical * term.typical; })},
      // High only if the terms weigh much on both sides.
      {"typical_row_overlap",
       sum_shared([](const PairedTerm& term) { return std::pow(std::min(term.weight, term.typical), 2); })},
      // The match, through terms that other classes lack.
      {"typical_row_match_by_purity",
       sum_shared([](const PairedTerm& term) { return term.weight * term.typical * term.purity; })},
      // One term may be most of both rows.
      {"best_typical_row_match", best_shared([](const PairedTerm& term) { return term.weight * term.typical; })},
  };
  return {"typical_row", std::move(features), kernels::typical_row_features};
}

}  // namespace dyad
#endif
