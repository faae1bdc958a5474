#include "core/reduction/dyad/evidence/sets/label_shares.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

/// With the first, far rows count too; with the second, hardly.
constexpr int broad = 1;
constexpr int sharp = 4;
constexpr float scale = tuning.sets.share_scale;

enum Place : size_t { broad_share, sharp_share, lift, behind, expected };

void share_features(const KernelJob& job, const CandidatePlaces& places) {
  const size_t count = job.list.candidates.size();
  const auto row = [&](Place feature) { return std::span(job.features + feature * job.list.width, count); };
  find_shares(job.list, places, broad, row(broad_share));
  find_shares(job.list, places, sharp, row(sharp_share));
  const float best = std::ranges::max(row(broad_share));
  std::ranges::fill(row(expected), std::accumulate(row(broad_share).begin(), row(broad_share).end(), 0.0F));
  for (size_t place = 0; place < count; ++place) {
    float& share = row(broad_share)[place];
    row(lift)[place] = static_cast<float>(share / prior_of(job.list, job.list.candidates[place]));
    row(behind)[place] = scale * (share - best);
    share *= scale;
    row(sharp_share)[place] *= scale;
  }
}

}  // namespace

void CandidatePlaces::set(const Shortlist& list) {
  for (const uint32_t label : listed_) places_[label] = no_id;
  listed_.clear();
  places_.resize(static_cast<size_t>(list.query->classes), no_id);
  for (const Candidate& candidate : list.candidates) {
    places_[candidate.label] = listed_.size();
    listed_.push_back(candidate.label);
  }
}

void find_shares(const Shortlist& list, const CandidatePlaces& places, int power, std::span<float> shares) {
  std::ranges::fill(shares, 0.0F);
  float total = 0;
  float vote = 0;
  uint32_t last_row = no_id;
  for (const Neighbour& near : list.neighbours) {
    if (std::exchange(last_row, near.row) != near.row) {
      vote = 1;
      for (int factor = 0; factor < power; ++factor) vote *= near.cosine;
      total += vote;
    }
    const uint32_t place = places[near.label];
    if (place != no_id && list.candidates[place].without != near.row) shares[place] += vote;
  }
  for (float& share : shares) share = total > 0 ? share / total : 0;
}

double share_of(const Pairing& pair, int power) {
  std::map<uint32_t, double> votes;
  double own = 0;
  for (const Neighbour& near : pair.list.neighbours) {
    votes[near.row] = std::pow(double{near.cosine}, power);
    if (near.label == pair.candidate().label && near.row != pair.candidate().without) own += votes[near.row];
  }
  double total = 0;
  for (const auto& [row, vote] : votes) total += vote;
  return total > 0 ? own / total : 0;
}

FeatureGroup label_shares_group() {
  std::vector<Feature> features = {
      {"label_share", [](const Pairing& pair) { return scale * share_of(pair, broad); }},
      {"sharp_label_share", [](const Pairing& pair) { return scale * share_of(pair, sharp); }},
      // A common label has some share of any rows.
      {"label_share_lift",
       [](const Pairing& pair) { return share_of(pair, broad) / prior_of(pair.list, pair.candidate()); }},
      {"label_share_behind",
       [](const Pairing& pair) {
         double best = 0;
         for (const Pairing& other : pair.all()) best = std::max(best, share_of(other, broad));
         return scale * (share_of(pair, broad) - best);
       }},
      // Rows like this one have so many of the candidates.
      {"expected_labels",
       [](const Pairing& pair) {
         double sum = 0;
         for (const Pairing& other : pair.all()) sum += share_of(other, broad);
         return sum;
       }},
  };
  auto kernel = [places = CandidatePlaces()](const KernelJob& job) mutable {
    places.set(job.list);
    share_features(job, places);
  };
  return {"label_shares", std::move(features), std::move(kernel)};
}

}  // namespace dyad
