#include "core/reduction/dyad/evidence/terms/groups.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/evidence/terms/agreement.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/features/lanes_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

void agreement_features(const KernelJob& job) {
  for (Block block(job); block.load();) {
    const Lanes per_row = block.per_row();
    Lanes pairs = all(0);
    Lanes triples = all(0);
    for (const uint32_t index : block.shared_terms()) {
      const TermLanes term = block.term(index);
      add(pairs, term.support, term.repeated_support);
      add(triples, term.support * term.repeated_support, term.repeated_support - per_row);
    }
    const Lanes absent_pairs = block.fact(Columns::pairs) * per_row * per_row - pairs;
    const Lanes absent_triples = block.fact(Columns::triples) * per_row * per_row * per_row - triples;
    block.store(pairs, triples, absent_pairs, absent_triples);
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad {
namespace kernels {

HWY_EXPORT(agreement_features);
void agreement_features(const KernelJob& job) { HWY_DYNAMIC_DISPATCH(agreement_features)(job); }

}  // namespace kernels

namespace {

double shared_pairs(const Pairing& pair) {
  return pair.sum_shared([](const PairedTerm& term) { return term.support * term.repeated_support; });
}

double shared_triples(const Pairing& pair) {
  const double rows = pair.candidate().totals.documents;
  return pair.sum_shared(
      [&](const PairedTerm& term) { return term.support * term.repeated_support * (term.rows - 2) / rows; });
}

}  // namespace

FeatureGroup agreement_group() {
  std::vector<Feature> features = {
      // Σ d (d - 1) / n²: the terms that two rows of the class and the document all have, on average.
      {"shared_pair_agreement", shared_pairs},
      // The same for three rows, which is surer.
      {"shared_triple_agreement", shared_triples},
      // What two rows agree on and the document lacks speaks against the class.
      {"absent_pair_agreement",
       [](const Pairing& pair) {
         const ClassTotals& totals = pair.candidate().totals;
         return totals.pairs / std::pow(totals.documents, 2) - shared_pairs(pair);
       }},
      // The same for three.
      {"absent_triple_agreement",
       [](const Pairing& pair) {
         const ClassTotals& totals = pair.candidate().totals;
         return totals.triples / std::pow(totals.documents, 3) - shared_triples(pair);
       }},
  };
  return {"agreement", std::move(features), kernels::agreement_features};
}

}  // namespace dyad
#endif
