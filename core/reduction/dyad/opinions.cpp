#include "core/reduction/dyad/opinions.h"

#include <cmath>

#include "core/reduction/dyad/evidence/taxonomy/taxonomy.h"
#include "core/reduction/dyad/network_kernels.h"

namespace dyad {

OpinionMaker::OpinionMaker(const DyadParts& parts)
    : network_(parts.scorer.network), features_(parts.evidence, parts.scorer.features) {
  const std::vector<std::string>& names = parts.scorer.features;
  if (const auto fit = std::ranges::find(names, taxonomy_fit_name); fit != names.end()) stand_in_ = fit - names.begin();
}

std::span<const Opinions> OpinionMaker::opinions_of(const Shortlist& list) {
  const size_t count = list.candidates.size();
  const std::span<float> features = network_.units > 0 || stand_in_ ? features_.features_of(list) : std::span<float>();
  opinions_.clear();
  for (size_t place = 0; place < count; ++place) {
    const Candidate& candidate = list.candidates[place];
    const float cosine = stand_in_ ? features[place * (features.size() / count) + *stand_in_] : candidate.cosine;
    opinions_.push_back({0, cosine, candidate.svm, std::log(static_cast<float>(candidate.totals.documents))});
  }
  if (network_.units == 0) return opinions_;
  scores_.assign(count, 0);
  kernels::squash(features);
  network_.score(features, hidden_, scores_);
  for (size_t place = 0; place < count; ++place) opinions_[place].network = scores_[place];
  return opinions_;
}

}  // namespace dyad
