#include "core/reduction/dyad/opinions.h"

#include <cmath>

#include "core/reduction/dyad/network_kernels.h"

namespace dyad {

std::span<const Opinions> OpinionMaker::opinions_of(const Shortlist& list) {
  const size_t count = list.candidates.size();
  scores_.assign(count, 0);
  if (network_.units > 0) {
    const std::span<float> features = features_.features_of(list);
    kernels::squash(features);
    network_.score(features, hidden_, scores_);
  }
  opinions_.clear();
  for (size_t place = 0; place < count; ++place) {
    const Candidate& candidate = list.candidates[place];
    opinions_.push_back(
        {scores_[place], candidate.cosine, candidate.svm, std::log(static_cast<float>(candidate.totals.documents))});
  }
  return opinions_;
}

}  // namespace dyad
