#pragma once

#include "core/reduction/dyad/features/feature_group.h"

namespace dyad {

/// Finds candidates by their labels. One for each thread.
class CandidatePlaces {
 public:
  void set(const Shortlist& list);
  /// no_id if the class is no candidate.
  uint32_t operator[](uint32_t label) const { return label < places_.size() ? places_[label] : no_id; }

 private:
  std::vector<uint32_t> places_;
  std::vector<uint32_t> listed_;
};

/// For each candidate, the share of the near rows that have it, where a row counts as its cosine to this power.
void find_shares(const Shortlist& list, const CandidatePlaces& places, int power, std::span<float> shares);
/// The same for one, plainly.
double share_of(const Pairing& pair, int power);

/// The share of all training labels that are the candidate.
inline double prior_of(const Shortlist& list, const Candidate& candidate) {
  return candidate.totals.documents / list.query->documents;
}

FeatureGroup label_shares_group();

}  // namespace dyad
