#include "core/reduction/dyad/evidence/terms/groups.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/evidence/terms/contest.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/features/lanes_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

void contest_features(const KernelJob& job) {
  for (Block block(job); block.load();) {
    Lanes per_holder = all(0);
    Lanes of_peak = all(0);
    Lanes of_listed_rows = all(0);
    for (const uint32_t index : block.shared_terms()) {
      const TermLanes term = block.term(index);
      const Lanes squared_weight = term.weight * term.weight;
      add(per_holder, squared_weight * term.is_shared, all(1 / term.facts.holders));
      add(of_peak, squared_weight * term.centroid, all(1 / term.facts.peak));
      add(of_listed_rows, squared_weight * term.rows, all(1 / term.facts.listed_rows));
    }
    block.store(per_holder, of_peak, of_listed_rows);
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad {
namespace kernels {

HWY_EXPORT(contest_features);
void contest_features(const KernelJob& job) { HWY_DYNAMIC_DISPATCH(contest_features)(job); }

}  // namespace kernels

FeatureGroup contest_group() {
  std::vector<Feature> features = {
      // Each term's weight is split evenly among the candidates that have it.
      {"covered_per_holder",
       [](const Pairing& pair) {
         const auto holds = [](const PairedTerm& term) { return term.is_shared ? 1.0 : 0.0; };
         return pair.sum_shared(
             [&](const PairedTerm& term) { return term.weight * term.weight / pair.sum_over_list(term, holds); });
       }},
      // It goes in full to the candidate whose centroid has most of it, and in proportion to the others.
      {"covered_of_peak",
       [](const Pairing& pair) {
         return pair.sum_shared(
             [&](const PairedTerm& term) { return term.weight * term.weight * term.centroid / pair.peak(term); });
       }},
      // It is split by their rows that have it: purity, among the candidates alone.
      {"covered_of_listed_rows",
       [](const Pairing& pair) {
         return pair.sum_shared([&](const PairedTerm& term) {
           return term.weight * term.weight * term.rows / pair.sum_over_list(term, &PairedTerm::rows);
         });
       }},
  };
  return {"contest", std::move(features), kernels::contest_features};
}

}  // namespace dyad
#endif
