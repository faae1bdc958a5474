#include "core/reduction/dyad/evidence/terms/groups.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/evidence/terms/missing_terms.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/features/lanes_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

void missing_terms_features(const KernelJob& job) {
  for (Block block(job); block.load();) {
    Lanes best_weight = all(0);
    Lanes best_loyalty = all(0);
    Lanes loyalty_sum = all(0);
    Lanes held_by_rivals = all(0);
    for (size_t index = 0; index < block.term_count(); ++index) {
      const TermFacts& facts = job.columns.terms[index];
      const Lanes weight = block.if_missing(index, facts.weight);
      const Lanes loyalty = block.if_missing(index, facts.loyalty);
      lift(best_weight, weight);
      lift(best_loyalty, loyalty);
      loyalty_sum += loyalty;
      add(held_by_rivals, weight, all(facts.peak));
    }
    block.store(best_weight, best_loyalty, loyalty_sum, held_by_rivals);
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad {
namespace kernels {

HWY_EXPORT(missing_terms_features);
void missing_terms_features(const KernelJob& job) { HWY_DYNAMIC_DISPATCH(missing_terms_features)(job); }

}  // namespace kernels

FeatureGroup missing_terms_group() {
  std::vector<Feature> features = {
      // The class may lack the document's main word.
      {"best_missing_weight", [](const Pairing& pair) { return pair.best_missing(&PairedTerm::weight); }},
      // Or a term that nearly always decides the class, and so points elsewhere.
      {"best_missing_loyalty", [](const Pairing& pair) { return pair.best_missing(&PairedTerm::loyalty); }},
      // Or several such.
      {"missing_loyalty", [](const Pairing& pair) { return pair.sum_missing(&PairedTerm::loyalty); }},
      // What it lacks counts most where another candidate is strong in it.
      {"missing_held_by_rivals",
       [](const Pairing& pair) {
         return pair.sum_missing([&](const PairedTerm& term) { return term.weight * pair.peak(term); });
       }},
  };
  return {"missing_terms", std::move(features), kernels::missing_terms_features};
}

}  // namespace dyad
#endif
