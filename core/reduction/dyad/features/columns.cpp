#include "core/reduction/dyad/features/columns.h"

#include <algorithm>
#include <cmath>

#include "core/reduction/dyad/network_kernels.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/features/columns.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/features/lanes_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

/// Fills what depends on all the candidates.
void survey_terms(const Shortlist& list, Columns& columns) {
  const size_t terms = columns.terms.size();
  const size_t blocks = round_up(list.candidates.size(), lane_count) / lane_count;
  columns.shared_terms.resize(blocks * terms);
  columns.shared_counts.assign(blocks, 0);
  uint32_t* HWY_RESTRICT shared_terms = columns.shared_terms.data();
  uint32_t* HWY_RESTRICT shared_counts = columns.shared_counts.data();
  const float* per_norms = &columns.classes[Columns::per_norm * list.width];
  for (uint32_t index = 0; index < terms; ++index) {
    const float* documents = &list.shared[list.start_of(index, Shortlist::documents)];
    const float* weights = &list.shared[list.start_of(index, Shortlist::weights)];
    Lanes holders = all(0);
    Lanes listed_rows = all(0);
    Lanes peak = all(least_peak);
    for (size_t block = 0; block < blocks; ++block) {
      const size_t first = block * lane_count;
      const Lanes rows = hn::LoadU(Floats(), documents + first);
      if (hn::AllFalse(Floats(), rows > all(0))) continue;
      shared_terms[block * terms + shared_counts[block]++] = index;
      holders += hn::Min(rows, all(1));
      listed_rows += rows;
      lift(peak, hn::LoadU(Floats(), weights + first) * hn::LoadU(Floats(), per_norms + first));
    }
    TermFacts& facts = columns.terms[index];
    facts.holders = hn::GetLane(hn::SumOfLanes(Floats(), holders));
    facts.listed_rows = hn::GetLane(hn::SumOfLanes(Floats(), listed_rows));
    facts.peak = hn::GetLane(hn::MaxOfLanes(Floats(), peak));
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad {
namespace kernels {

HWY_EXPORT(survey_terms);
void survey_terms(const Shortlist& list, Columns& columns) { HWY_DYNAMIC_DISPATCH(survey_terms)(list, columns); }

}  // namespace kernels

namespace {

enum Logarithm : size_t { of_idf, of_rarity, of_specificity, logarithm_count };

}  // namespace

// The logarithms are taken together, as ln(1 + z), for SIMD does that several times as fast.
void Columns::describe_terms(const Query& query) {
  terms.resize(query.size());
  logarithms_.resize(round_up(logarithm_count * terms.size(), Shortlist::width_step));
  for (size_t index = 0; index < terms.size(); ++index) {
    const TermTotals& totals = query.totals[index];
    const auto documents = static_cast<float>(totals.documents);
    const auto classes_with_term = static_cast<float>(totals.classes + tuning.features.added_classes);
    TermFacts& facts = terms[index];
    facts = {.weight = query.weighted.values[index],
             .rarity = static_cast<float>(std::clamp(query.length / totals.count, 1.0, greatest_rarity)),
             .per_document = 1 / (documents + 1),
             .loyalty =
                 static_cast<float>(totals.pairs + tuning.features.prior_loyalty) / (documents * (documents - 1) + 1)};
    float* logarithms = &logarithms_[logarithm_count * index];
    logarithms[of_idf] = static_cast<float>(1 + query.documents) * facts.per_document - 1;
    logarithms[of_rarity] = facts.rarity;
    logarithms[of_specificity] = static_cast<float>(query.classes + 1) / classes_with_term - 1;
  }
  kernels::squash(logarithms_);
  for (size_t index = 0; index < terms.size(); ++index) {
    const float* logarithms = &logarithms_[logarithm_count * index];
    terms[index].idf = logarithms[of_idf] + 1;
    terms[index].log_rarity = logarithms[of_rarity];
    terms[index].specificity = logarithms[of_specificity];
  }
}

void Columns::describe(const Shortlist& list) {
  describe_terms(*list.query);
  // Columns without a candidate hold 1, so that nothing is divided by 0.
  classes.assign(fact_count * list.width, 1);
  for (size_t place = 0; place < list.candidates.size(); ++place) {
    const ClassTotals& totals = list.candidates[place].totals;
    const auto set = [&](ClassFact fact, double value) {
      classes[fact * list.width + place] = static_cast<float>(value);
    };
    set(rows, totals.documents);
    set(length, std::clamp(totals.length, least_length, greatest_length));
    set(distinct_terms, totals.terms);
    set(pairs, totals.pairs);
    set(triples, totals.triples);
    set(per_norm, 1 / totals.norm());
    set(cosine, list.candidates[place].cosine);
  }
  kernels::survey_terms(list, *this);
}

}  // namespace dyad
#endif
