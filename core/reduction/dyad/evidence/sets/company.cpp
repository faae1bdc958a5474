#include "core/reduction/dyad/evidence/sets/company.h"

#include <algorithm>
#include <numeric>

#include "core/reduction/dyad/evidence/sets/companions.h"
#include "core/reduction/dyad/evidence/sets/label_shares.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

/// A candidate is believed as far as its share of the near rows, at this power, times its cosine.
constexpr int belief_power = 4;
constexpr float scale = tuning.sets.share_scale;
/// Keeps a mean over no belief, or no companion, at 0.
constexpr float least_total = 1e-3F;

enum Place : size_t { support, best_support, lift, presence, usual_company, count };

Row companions_of(const Learned* learned, uint32_t label) {
  return static_cast<const Companions&>(*learned).shared[label];
}

std::span<const uint32_t> labels_taken_out(const Shortlist& list, const Candidate& candidate) {
  return candidate.without == no_id ? std::span<const uint32_t>()
                                    : list.query->left_out.data->labels_of(candidate.without);
}

class Company {
 public:
  void operator()(const KernelJob& job) {
    const Shortlist& list = job.list;
    const auto cell = [&](Place feature, size_t place) -> float& { return job.features[feature * list.width + place]; };
    std::fill_n(job.features, count * list.width, 0.0F);
    find_beliefs(list);
    for (size_t place = 0; place < list.candidates.size(); ++place) {
      const Candidate& candidate = list.candidates[place];
      const Row shared =
          without_removed(companions_of(job.learned, candidate.label), labels_taken_out(list, candidate));
      const auto per_row = static_cast<float>(1 / (candidate.totals.documents + 1));
      for (size_t entry = 0; entry < shared.size(); ++entry) {
        const float chance = shared.values[entry] * per_row;
        cell(usual_company, place) += chance;
        const uint32_t other = places_[shared.ids[entry]];
        if (other == no_id) continue;
        cell(presence, place) += chance * beliefs_[other];
        cell(support, other) += chance * beliefs_[place];
        cell(best_support, other) = std::max(cell(best_support, other), chance * beliefs_[place]);
      }
    }
    const float total = std::accumulate(beliefs_.begin(), beliefs_.end(), least_total);
    for (size_t place = 0; place < list.candidates.size(); ++place) {
      const float mean = cell(support, place) / total;
      cell(support, place) = scale * mean;
      cell(best_support, place) *= scale * scale;
      cell(lift, place) = static_cast<float>(mean / prior_of(list, list.candidates[place]));
      cell(presence, place) *= scale * scale / (cell(usual_company, place) + least_total);
    }
  }

 private:
  void find_beliefs(const Shortlist& list) {
    places_.set(list);
    beliefs_.resize(list.candidates.size());
    find_shares(list, places_, belief_power, beliefs_);
    for (size_t place = 0; place < beliefs_.size(); ++place) beliefs_[place] *= list.candidates[place].cosine;
  }

  Row without_removed(Row shared, std::span<const uint32_t> removed) {
    if (removed.empty()) return shared;
    counts_.assign(shared.values.begin(), shared.values.end());
    for (const uint32_t label : removed) {
      const auto found = std::ranges::lower_bound(shared.ids, label);
      if (found != shared.ids.end() && *found == label) --counts_[found - shared.ids.begin()];
    }
    return {shared.ids, counts_};
  }

  CandidatePlaces places_;
  std::vector<float> beliefs_;
  std::vector<float> counts_;
};

double belief_in(const Pairing& pair) { return share_of(pair, belief_power) * pair.candidate().cosine; }

/// That a row of the pair's class has the label too. One more row without it keeps a small class modest.
double chance_of(uint32_t label, const Pairing& pair) {
  const Row shared = companions_of(pair.learned, pair.candidate().label);
  const auto found = std::ranges::find(shared.ids, label);
  if (found == shared.ids.end()) return 0;
  const double removed = has_label(labels_taken_out(pair.list, pair.candidate()), label) ? 1 : 0;
  return (shared.values[found - shared.ids.begin()] - removed) / (pair.candidate().totals.documents + 1);
}

double mean_support(const Pairing& pair) {
  double sum = 0;
  double total = least_total;
  for (const Pairing& other : pair.all()) {
    sum += belief_in(other) * chance_of(pair.candidate().label, other);
    total += belief_in(other);
  }
  return sum / total;
}

double company_of(const Pairing& pair) {
  double sum = 0;
  for (const uint32_t label : companions_of(pair.learned, pair.candidate().label).ids) sum += chance_of(label, pair);
  return sum;
}

}  // namespace

FeatureGroup company_group() {
  std::vector<Feature> features = {
      // The likely labels bring this one with them.
      {"company_support", [](const Pairing& pair) { return scale * mean_support(pair); }},
      {"best_company_support",
       [](const Pairing& pair) {
         double best = 0;
         for (const Pairing& other : pair.all())
           best = std::max(best, belief_in(other) * chance_of(pair.candidate().label, other));
         return scale * scale * best;
       }},
      {"company_lift", [](const Pairing& pair) { return mean_support(pair) / prior_of(pair.list, pair.candidate()); }},
      // Those that this one brings are likely.
      {"company_presence",
       [](const Pairing& pair) {
         double sum = 0;
         for (const Pairing& other : pair.all()) sum += belief_in(other) * chance_of(other.candidate().label, pair);
         return scale * scale * sum / (company_of(pair) + least_total);
       }},
      // How many it brings.
      {"usual_company", company_of},
  };
  return {"company", std::move(features), Company()};
}

}  // namespace dyad
