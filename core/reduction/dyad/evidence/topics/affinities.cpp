#include "core/reduction/dyad/evidence/topics/affinities.h"

#include <cmath>

#include "core/reduction/dyad/features/transpose.h"
#include "core/reduction/dyad/network_kernels.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {

void Affinities::lay_out(size_t width) {
  lengths.resize(width);
  by_candidate_.resize(width);
  by_topic_.resize(topic_width * width);
  starts_.clear();
  for (size_t place = 0; place < width; ++place) starts_.push_back(place * topic_width);
}

void Affinities::place_candidates(const TopicSpace& topics, const Shortlist& list) {
  if (list.width != lengths.size()) lay_out(list.width);
  for (size_t place = 0; place < list.candidates.size(); ++place) {
    const Candidate& candidate = list.candidates[place];
    TopicVector& sum = by_candidate_[place];
    sum = topics.of_class[candidate.label];
    if (candidate.without != no_id) add_scaled(sum, topics.of_document(candidate.removed, of_removed_), -1);
    const float length = std::sqrt(dot(sum, sum));
    const float scale = length > tuning.features.least_topic_length ? 1 / length : 0;
    lengths[place] = length;
    for (float& value : sum) value *= scale;
  }
  kernels::transpose(by_candidate_[0].data(), starts_, topic_width, by_topic_.data());
}

void Affinities::find(const TopicSpace& topics, const Shortlist& list) {
  for (const Candidate& candidate : list.candidates) topics.of_class.prefetch(candidate.label);
  const TopicVector document = topics.of_document(list.query->weighted, placed_);
  place_candidates(topics, list);
  const size_t count = placed_.rows.size() + 1;
  if (terms_.size() < count) terms_.resize(count);
  topics.of_term.copy(placed_.rows, terms_);
  terms_[count - 1] = document;
  cosines.assign(count * list.width, 0);
  kernels::add_product({terms_[0].data(), count, topic_width, topic_width, 1}, by_topic_.data(), list.width,
                       cosines.data());
}

}  // namespace dyad
