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
    if (candidate.without != no_id) add_scaled(sum, topics.of_document(candidate.removed), -1);
    const float length = std::sqrt(dot(sum, sum));
    const float scale = length > tuning.features.least_topic_length ? 1 / length : 0;
    lengths[place] = length;
    for (float& value : sum) value *= scale;
  }
  kernels::transpose(by_candidate_[0].data(), starts_, topic_width, by_topic_.data());
}

void Affinities::find(const TopicSpace& topics, const Shortlist& list) {
  const Row weighted = list.query->weighted;
  for (const Candidate& candidate : list.candidates) topics.of_class.prefetch(candidate.label);
  placed.clear();
  rows_.clear();
  for (uint32_t index = 0; index < weighted.size(); ++index) {
    const uint32_t row = topics.row_of_term.find(weighted.ids[index]);
    if (row == no_id) continue;
    topics.of_term.prefetch(row);
    placed.push_back(index);
    rows_.push_back(row);
  }
  place_candidates(topics, list);
  TopicVector document{};
  terms_.clear();
  for (size_t place = 0; place < placed.size(); ++place)
    add_scaled(document, terms_.emplace_back(topics.of_term[rows_[place]]), weighted.values[placed[place]]);
  normalise(terms_.emplace_back(document));
  cosines.assign(terms_.size() * list.width, 0);
  kernels::add_product({terms_[0].data(), terms_.size(), topic_width, topic_width, 1}, by_topic_.data(), list.width,
                       cosines.data());
}

}  // namespace dyad
