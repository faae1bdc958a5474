#include "core/reduction/dyad/evidence/centroids/centroids.h"

#include <algorithm>
#include <cmath>

#include "core/index/class_search.h"
#include "core/index/packing.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

/// Less is only the rounding left by taking a row out.
constexpr double least_flattened_weight = 1e-6;

/// A term's first-stage weight is its sum over the class to the power 3/4, times this.
float search_scale(const ClassTotals& totals) {
  if (!(totals.flattened_weight > least_flattened_weight)) return 0;
  return static_cast<float>(std::pow(totals.documents, tuning.first_stage.size_lean) /
                            std::sqrt(totals.flattened_weight));
}

float search_weight(float sum, float scale) { return std::sqrt(sum * std::sqrt(std::abs(sum))) * scale; }

class CentroidSource final : public CandidateSource {
 public:
  explicit CentroidSource(const ClassIndex& index) : search_(index) {}

  void propose(const Query& query, size_t count, std::vector<Proposal>& proposals) override {
    search_.score_all(query.weighted);
    for (const Removal& removal : query.left_out.rows)
      search_.set_score(removal.label, score_of_remainder(query, removal));
    for (const Scored& near : search_.best(count)) {
      if (near.score > 0) proposals.push_back({.label = near.label, .needs_shared_term = true});
    }
  }

 private:
  float score_of_remainder(const Query& query, const Removal& removal) const {
    const float scale = search_scale(removal.totals);
    const auto score_of = [&](size_t entry) {
      return query.weighted.values[entry] * search_weight(std::max(removal.terms[entry].weight, 0.0F), scale);
    };
    float score = 0;
    for (size_t entry = 0; entry < query.size(); ++entry) score += score_of(entry);
    // The rivals were scored without these terms.
    for (const uint32_t entry : search_.skipped()) score -= score_of(entry);
    return score;
  }

  ClassSearch search_;
};

std::unique_ptr<CandidateSource> make_source(const ClassIndex& index, const Learned* /*learned*/) {
  return std::make_unique<CentroidSource>(index);
}

}  // namespace

EvidenceKind centroid_evidence() { return {.name = "centroids", .make_source = make_source}; }

ClassIndex shortlist_index(const Weighting& weighting, const ClassStatistics& statistics, float search_error) {
  const auto weigh = [&](uint32_t label, size_t first, std::span<float> weights) {
    const float scale = search_scale(statistics.of_class[label]);
    const ClassTerm* terms = statistics.terms.values.data() + first;
    for (size_t entry = 0; entry < weights.size(); ++entry) weights[entry] = search_weight(terms[entry].weight, scale);
  };
  return {weighting, statistics, InvertedIndex({statistics.terms.pattern(), weigh}, search_error)};
}

ClassIndex packed_index(const Weighting& weighting, const ClassBlocks& blocks, float search_error) {
  const ClassStatistics statistics = blocks.statistics();
  std::vector<float> factors(statistics.class_count());
  std::ranges::transform(statistics.of_class, factors.begin(), [](const ClassTotals& totals) {
    const float scale = search_scale(totals);
    return scale * std::cbrt(scale);
  });
  return {weighting, statistics, {}, pack_classes(blocks, statistics, factors, search_error)};
}

}  // namespace dyad
