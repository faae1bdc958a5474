#include "core/reduction/dyad/opinions.h"

#include <cmath>

#include "core/reduction/dyad/evidence/taxonomy/taxonomy.h"
#include "core/reduction/dyad/evidence/vectors/meaning.h"
#include "core/reduction/dyad/network_kernels.h"

namespace dyad {

OpinionMaker::OpinionMaker(const DyadParts& parts)
    : network_(parts.scorer.network), features_(parts.evidence, parts.scorer.features) {
  const std::vector<std::string>& names = parts.scorer.features;
  for (const auto& [opinion, name] :
       {std::pair(&Opinions::cosine, taxonomy_fit_name), std::pair(&Opinions::meaning, meaning_fit_name),
        std::pair(&Opinions::label, label_cosine_name)}) {
    if (const auto found = std::ranges::find(names, name); found != names.end())
      read_off_.emplace_back(opinion, found - names.begin());
  }
}

std::span<const Opinions> OpinionMaker::opinions_of(const Shortlist& list) {
  const size_t count = list.candidates.size();
  const std::span<float> features =
      network_.units > 0 || !read_off_.empty() ? features_.features_of(list) : std::span<float>();
  opinions_.clear();
  for (size_t place = 0; place < count; ++place) {
    const Candidate& candidate = list.candidates[place];
    opinions_.push_back({0, candidate.cosine, candidate.svm, std::log(static_cast<float>(candidate.totals.documents))});
    for (const auto& [opinion, feature] : read_off_)
      opinions_.back().*opinion = features[place * (features.size() / count) + feature];
  }
  if (network_.units == 0) return opinions_;
  scores_.assign(count, 0);
  kernels::squash(features);
  network_.score(features, hidden_, scores_);
  for (size_t place = 0; place < count; ++place) opinions_[place].network = scores_[place];
  return opinions_;
}

}  // namespace dyad
