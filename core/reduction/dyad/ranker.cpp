#include "core/reduction/dyad/ranker.h"

#include <algorithm>

namespace dyad {

std::span<const Scored> Ranker::rank(const Document& document, size_t candidates, size_t width) {
  const Shortlist& list = shortlists_.find(document, candidates);
  if (document.terms.empty() && list.candidates.empty()) return {};
  const std::span<const Opinions> opinions = opinions_.opinions_of(list);
  const Blend& blend = parts_.blend_for(document);
  ranking_.clear();
  for (size_t place = 0; place < opinions.size(); ++place)
    ranking_.push_back({list.candidates[place].label, blend.score(opinions[place])});
  // By score, not by probability, which may round to the same number.
  sort_by_score(ranking_);
  chances_.clear();
  for (const Scored& answer : ranking_) chances_.push_back(answer.score);
  const float outside = softmax_with_outside(chances_, blend.outside);
  for (size_t place = 0; place < ranking_.size(); ++place) ranking_[place].score = chances_[place];
  if (ranking_.size() < width) add_other_classes(*list.query, width, outside);
  return ranking_;
}

// They follow by nearness, and share the probability that the class is no candidate.
void Ranker::add_other_classes(const Query& query, size_t width, float outside) {
  const auto listed = static_cast<ptrdiff_t>(ranking_.size());
  const float share = outside / static_cast<float>(parts_.index.class_count() - listed);
  const float chance = listed == 0 ? share : std::min(share, ranking_.back().score);
  for (const Scored& near : parts_.index.centroids.search(query.weighted, width + listed, search_)) {
    const auto is_same = [&](const Scored& answer) { return answer.label == near.label; };
    if (std::none_of(ranking_.begin(), ranking_.begin() + listed, is_same)) ranking_.push_back({near.label, chance});
  }
}

}  // namespace dyad
