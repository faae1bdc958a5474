#include "core/reduction/dyad/evidence/terms/groups.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/evidence/terms/paper.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/features/lanes_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

void paper_features(const KernelJob& job) {
  constexpr float length_share = tuning.features.bm25_length_share;
  const auto per_mean_length = static_cast<float>(job.list.query->classes / job.list.query->length);
  for (Block block(job); block.load();) {
    const Lanes saturation = all(1 - length_share) + block.fact(Columns::length) * all(length_share * per_mean_length);
    Lanes log_class_counts = all(0);
    Lanes log_rarity = all(0);
    Lanes idf_sum = all(0);
    Lanes frequency_idf = all(0);
    Lanes log_frequency = all(0);
    Lanes log_frequency_idf = all(0);
    Lanes log_frequency_rarity = all(0);
    Lanes shared_terms = all(0);
    Lanes bm25 = all(0);
    for (const uint32_t index : block.shared_terms()) {
      const TermLanes term = block.term(index);
      const Lanes idf = all(term.facts.idf);
      log_class_counts += log1p(term.count);
      add(log_rarity, term.is_shared, all(term.facts.log_rarity));
      add(idf_sum, term.is_shared, idf);
      add(frequency_idf, term.frequency, idf);
      log_frequency += log1p(term.frequency);
      log_frequency_idf += log1p(term.frequency * idf);
      log_frequency_rarity += log1p(term.frequency * all(term.facts.rarity));
      shared_terms += term.is_shared;
      add(bm25, idf + idf, term.count / (term.count + saturation));
    }
    const Lanes centroid_distance = all(1) - block.fact(Columns::cosine);
    block.store(log_class_counts, log_rarity, idf_sum, frequency_idf, log_frequency, log_frequency_idf,
                log_frequency_rarity, shared_terms, centroid_distance, bm25);
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad {
namespace kernels {

HWY_EXPORT(paper_features);
void paper_features(const KernelJob& job) { HWY_DYNAMIC_DISPATCH(paper_features)(job); }

}  // namespace kernels

namespace {

double plain_bm25(const Pairing& pair) {
  const double length_share = tuning.features.bm25_length_share;
  const double mean_length = pair.query().length / pair.query().classes;
  const double saturation = 1 - length_share + length_share * pair.class_length() / mean_length;
  return pair.sum_shared([&](const PairedTerm& term) { return term.idf * 2 * term.count / (term.count + saturation); });
}

}  // namespace

FeatureGroup paper_group() {
  std::vector<Feature> features = {
      // How often the class has the shared terms, damped so that no one term decides.
      {"log_class_counts", sum_shared([](const PairedTerm& term) { return std::log1p(term.count); })},
      // A match on a term that is rare in the corpus says more.
      {"log_rarity", sum_shared([](const PairedTerm& term) { return std::log1p(term.rarity); })},
      // The same, by the rows that have the term.
      {"idf_sum", sum_shared([](const PairedTerm& term) { return term.idf; })},
      // The class's tf-idf of the shared terms, which does not grow with its size.
      {"frequency_idf", sum_shared([](const PairedTerm& term) { return term.frequency * term.idf; })},
      // How much of the class's text the shared terms make up.
      {"log_frequency", sum_shared([](const PairedTerm& term) { return std::log1p(term.frequency); })},
      // frequency_idf, damped.
      {"log_frequency_idf", sum_shared([](const PairedTerm& term) { return std::log1p(term.frequency * term.idf); })},
      // How much commoner the terms are in the class than in the corpus, as a language model would score it.
      {"log_frequency_rarity",
       sum_shared([](const PairedTerm& term) { return std::log1p(term.frequency * term.rarity); })},
      // The plainest sign of a match.
      {"shared_terms", sum_shared([](const PairedTerm& /*term*/) { return 1.0; })},
      // What the nearest centroid goes by.
      {"centroid_distance",
       [](const Pairing& pair) {
         return 1 - pair.sum_shared([](const PairedTerm& term) { return term.weight * term.centroid; });
       }},
      // Counts that saturate, the later the longer the class is.
      {"bm25", plain_bm25},
  };
  return {"paper", std::move(features), kernels::paper_features};
}

}  // namespace dyad
#endif
