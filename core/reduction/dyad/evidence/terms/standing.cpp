#include "core/reduction/dyad/evidence/terms/groups.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/evidence/terms/standing.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/features/lanes_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

void standing_features(const KernelJob& job) {
  const std::vector<Candidate>& candidates = job.list.candidates;
  std::array<float, 5> leading{};
  for (const Candidate& candidate : candidates) {
    float carried = candidate.cosine;
    for (float& held : leading) carried = std::min(std::exchange(held, std::max(held, carried)), carried);
  }
  const Lanes best = all(leading[0]);
  const Lanes fifth = all(leading[std::min(candidates.size(), leading.size()) - 1]);
  const Lanes log_terms = log1p(all(static_cast<float>(job.list.query->size())));
  for (Block block(job); block.load();) {
    const Lanes cosine = block.fact(Columns::cosine);
    // It ties with itself, which counts a half.
    Lanes ahead = all(-0.5F);
    for (const Candidate& other : candidates) {
      const Lanes lead = hn::MulAdd(all(tuning.features.rank_sharpness), all(other.cosine) - cosine, all(0.5F));
      ahead += hn::Clamp(lead, all(0), all(1));
    }
    block.store(cosine - best, cosine - fifth, best, log1p(ahead), log_terms);
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad {
namespace kernels {

HWY_EXPORT(standing_features);
void standing_features(const KernelJob& job) { HWY_DYNAMIC_DISPATCH(standing_features)(job); }

}  // namespace kernels

namespace {

/// That of the candidate with this rank, from 1, or of the last.
double cosine_at(const Pairing& pair, size_t rank) {
  std::vector<double> cosines;
  cosines.reserve(pair.list.candidates.size());
  for (const Candidate& candidate : pair.list.candidates) cosines.push_back(candidate.cosine);
  std::ranges::sort(cosines, std::greater());
  return cosines[std::min(rank, cosines.size()) - 1];
}

}  // namespace

FeatureGroup standing_group() {
  std::vector<Feature> features = {
      // A fair cosine is worth little beside a better one.
      {"behind_best", [](const Pairing& pair) { return pair.candidate().cosine - cosine_at(pair, 1); }},
      // And little in a crowd.
      {"ahead_of_fifth", [](const Pairing& pair) { return pair.candidate().cosine - cosine_at(pair, 5); }},
      // If even the best is low, the class is probably no candidate.
      {"best_cosine", [](const Pairing& pair) { return cosine_at(pair, 1); }},
      // 0 for a clear first. Near ties count in part.
      {"log_rank",
       [](const Pairing& pair) {
         double ahead = -0.5;
         for (const Candidate& other : pair.list.candidates)
           ahead += std::clamp(0.5 + tuning.features.rank_sharpness * (double{other.cosine} - pair.candidate().cosine),
                               0.0, 1.0);
         return std::log1p(ahead);
       }},
      // Every sum over shared terms grows with the document.
      {"log_document_terms", [](const Pairing& pair) { return std::log1p(pair.query().size()); }},
  };
  return {"standing", std::move(features), kernels::standing_features};
}

}  // namespace dyad
#endif
