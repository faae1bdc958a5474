#include "core/reduction/dyad/ranker.h"

#include <algorithm>

#include "core/reduction/dyad/evidence/vectors/vector_store.h"

namespace dyad {

Ranker::Ranker(const DyadParts& parts) : parts_(parts), shortlists_(parts), opinions_(parts), search_(parts.index) {
  const VectorStore* store = parts.blend_without_vector ? learned_among<VectorStore>(parts.evidence) : nullptr;
  for (uint32_t label = 0; store != nullptr && label < parts.index.class_count(); ++label) {
    if (store->lacks_vectors(label)) partial_store_ = store;
  }
}

std::span<const Scored> Ranker::rank_by_blend(const Document& document, size_t candidates, size_t width) {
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
  float outside = 0;
  if (parts_.held_out_sets) {
    logistic_with_outside(chances_, blend.outside);
  } else {
    outside = softmax_with_outside(chances_, blend.outside);
  }
  for (size_t place = 0; place < ranking_.size(); ++place) ranking_[place].score = chances_[place];
  if (ranking_.size() < width) add_other_classes(*list.query, width, outside);
  return ranking_;
}

// A class without vectors seems far from every row that has one. So it keeps the probability that the words alone give
// it, and the other classes share the rest.
std::span<const Scored> Ranker::rank(const Document& document, size_t candidates, size_t width) {
  if (partial_store_ == nullptr || is_zeros(document.vector) || document.terms.empty())
    return rank_by_blend(document, candidates, width);
  const auto lacks_vectors = [&](const Scored& answer) { return partial_store_->lacks_vectors(answer.label); };
  Document words = document;
  words.vector = {};
  by_words_.clear();
  std::ranges::copy_if(rank_by_blend(words, candidates, 0), std::back_inserter(by_words_), lacks_vectors);
  float left = 1;
  for (const Scored& answer : by_words_) left -= parts_.held_out_sets ? 0 : answer.score;
  rank_by_blend(document, candidates, width);
  std::erase_if(ranking_,
                [&](const Scored& answer) { return std::ranges::count(by_words_, answer.label, &Scored::label) > 0; });
  for (Scored& answer : ranking_) answer.score *= std::max(left, 0.0F);
  ranking_.insert(ranking_.end(), by_words_.begin(), by_words_.end());
  std::ranges::stable_sort(ranking_, std::greater(), &Scored::score);
  return ranking_;
}

// They follow by nearness, and share the probability that the class is no candidate.
void Ranker::add_other_classes(const Query& query, size_t width, float outside) {
  const auto listed = static_cast<ptrdiff_t>(ranking_.size());
  const float share = outside / static_cast<float>(parts_.index.class_count() - listed);
  const float chance = listed == 0 ? share : std::min(share, ranking_.back().score);
  for (const Scored& near : search_.search(query.weighted, width + listed)) {
    const auto is_same = [&](const Scored& answer) { return answer.label == near.label; };
    if (std::none_of(ranking_.begin(), ranking_.begin() + listed, is_same)) ranking_.push_back({near.label, chance});
  }
}

}  // namespace dyad
