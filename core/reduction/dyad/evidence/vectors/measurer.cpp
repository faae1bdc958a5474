#include "core/reduction/dyad/evidence/vectors/measurer.h"

#include <algorithm>
#include <cmath>

#include "core/index/dense_kernels.h"
#include "core/reduction/dyad/shortlist_maker.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {

float fit_of(const Nearness& nearness) {
  return tuning.vectors.centroid_in_fit * nearness.centroid + tuning.vectors.ridge_in_fit * nearness.ridge +
         tuning.vectors.estimate_in_fit * nearness.estimate;
}

std::span<const Nearness> Measurer::measure(const Shortlist& list, const VectorStore& store) {
  all_.assign(list.candidates.size(), {});
  if (!query_.set(store, list.query->document, list.query->left_out)) return all_;
  near_.clear();
  if (store.has_sets()) {
    measure_sets(list, store);
  } else {
    measure_classes(list, store);
  }
  compare_with_estimate(list.candidates);
  for (Nearness& each : all_) each.fit = fit_of(each);
  return all_;
}

void Measurer::measure_classes(const Shortlist& list, const VectorStore& store) {
  for (size_t place = 0; place < all_.size(); ++place) {
    const Candidate& candidate = list.candidates[place];
    const uint32_t skipped = candidate.without == no_id ? no_id : store.place_of_row[candidate.without];
    const size_t first = near_.size();
    query_.add_nearest_rows(store.first_row[candidate.label], store.first_row[candidate.label + 1],
                            tuning.vectors.rows_of_class, {&skipped, skipped == no_id ? 0U : 1U}, near_);
    // Without a row, what is left of its centroid is only rounding.
    if (near_.size() > first) measure_class(candidate, std::span(near_).subspan(first), store, all_[place]);
  }
  sort_by_score(near_);
  near_.resize(std::min(near_.size(), tuning.vectors.ridge_rows));
  const std::span<const float> weights = ridge_.weights(store.rows, near_);
  for (size_t row = 0; row < near_.size(); ++row) {
    const auto own = std::ranges::find(list.candidates, store.label_of(near_[row].label), &Candidate::label);
    all_[own - list.candidates.begin()].ridge += weights[row];
  }
}

void Measurer::measure_sets(const Shortlist& list, const VectorStore& store) {
  const std::vector<Removal>& left_out = list.query->left_out.rows;
  query_.add_nearest_rows(0, store.rows.count(), tuning.vectors.ridge_rows,
                          left_out.empty() ? std::span<const uint32_t>() : std::span(&left_out[0].row, 1), near_);
  const std::span<const float> weights = ridge_.weights(store.rows, near_);
  of_candidate_.resize(std::max(of_candidate_.size(), all_.size()));
  for (std::vector<Scored>& own : of_candidate_) own.clear();
  for (size_t row = 0; row < near_.size(); ++row) {
    for (const uint32_t label : store.sets[near_[row].label]) {
      const uint32_t place = place_of(label, list);
      if (place == no_id || list.candidates[place].without == near_[row].label) continue;
      all_[place].ridge += weights[row];
      if (of_candidate_[place].size() < tuning.vectors.rows_of_class) of_candidate_[place].push_back(near_[row]);
    }
  }
  for (size_t place = 0; place < all_.size(); ++place)
    measure_class(list.candidates[place], of_candidate_[place], store, all_[place]);
}

// The regression also estimates the document's centroid, so what speaks for a class speaks for those like it.
void Measurer::compare_with_estimate(std::span<const Candidate> candidates) {
  const size_t size = query_.direction_size();
  directions_.resize(candidates.size() * size);
  estimate_.assign(size, 0);
  for (size_t place = 0; place < candidates.size(); ++place) {
    const std::span<float> direction = std::span(directions_).subspan(place * size, size);
    query_.write_direction(candidates[place].label, candidates[place].without, direction);
    const float weight = all_[place].ridge;
    for (size_t at = 0; at < size; ++at) estimate_[at] += weight * direction[at];
  }
  scale_to_unit_length(estimate_);
  for (size_t place = 0; place < candidates.size(); ++place) {
    if (all_[place].centroid_length > 0) all_[place].estimate = kernels::dot(estimate_, &directions_[place * size]);
  }
}

void Measurer::measure_class(const Candidate& candidate, std::span<const Scored> own, const VectorStore& store,
                             Nearness& nearness) {
  const VectorQuery::Centroid centroid = query_.centroid(candidate.label, candidate.without);
  nearness.centroid = centroid.cosine;
  nearness.mean_row = centroid.mean_product;
  nearness.centroid_length = centroid.length / std::sqrt(static_cast<float>(store.whitening.size()));
  if (own.empty()) return;
  nearness.nearest_row = own[0].score;
  const std::span<const Scored> three = own.first(std::min<size_t>(3, own.size()));
  for (const Scored& row : three) nearness.nearest_three += row.score / static_cast<float>(three.size());
  const float sharpness = tuning.vectors.softmax_sharpness;
  float sum = 0;
  for (const Scored& row : own) sum += std::exp(sharpness * (row.score - own[0].score));
  nearness.soft_nearest = own[0].score + std::log(sum) / sharpness;
}

}  // namespace dyad
