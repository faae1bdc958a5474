#include "core/reduction/dyad/gathering.h"

#include <algorithm>
#include <cmath>

#include "core/base/prefetch.h"

namespace dyad {

static_assert(FetchedTerms::rows_a_term == Shortlist::part_count);

void Gatherer::take_row_out(Candidate& candidate, size_t column) {
  const LeftOut& left_out = list_.query->left_out;
  const Row counts = left_out.data->rows[candidate.without];
  candidate.removed = index_.weighting.apply(counts, removed_weights_[column]);
  if (const Removal* removal = left_out.from(candidate.label)) {
    candidate.totals = removal->totals;
  } else {
    remainder_.find(index_.statistics, candidate.label, counts, candidate.removed);
    candidate.totals = remainder_.totals;
  }
  const std::span<const uint32_t> terms = list_.query->weighted.ids;
  size_t in_query = 0;
  for (size_t entry = 0; entry < counts.size(); ++entry) {
    while (in_query < terms.size() && terms[in_query] < counts.ids[entry]) ++in_query;
    if (in_query == terms.size() || terms[in_query] != counts.ids[entry]) continue;
    ClassTerm term = table().get(in_query, column);
    term += {-counts.values[entry], -1, -candidate.removed.values[entry]};
    table().set(in_query, column, term.documents >= 1 ? term : ClassTerm());
  }
}

void Gatherer::sum_columns() {
  constexpr size_t step = Shortlist::width_step;
  const std::span<const float> weights = list_.query->weighted.values;
  products_.resize(list_.width);
  documents_.resize(list_.width);
  for (size_t first = 0; first < list_.width; first += step) {
    std::array<float, step> products{};
    std::array<float, step> documents{};
    for (size_t term = 0; term < weights.size(); ++term) {
      const float* sums = &list_.shared[list_.start_of(term, Shortlist::weights) + first];
      const float* rows = &list_.shared[list_.start_of(term, Shortlist::documents) + first];
      // Without this the compiler unrolls the loop, and then fails to vectorise it.
#pragma GCC unroll 4
      for (size_t lane = 0; lane < step; ++lane) {
        products[lane] += weights[term] * sums[lane];
        documents[lane] += rows[lane];
      }
    }
    std::ranges::copy(products, &products_[first]);
    std::ranges::copy(documents, &documents_[first]);
  }
}

/// Leaves zeros behind.
void Gatherer::move_column(size_t from, size_t to) {
  for (size_t start = 0; start < list_.shared.size(); start += list_.width)
    list_.shared[start + to] = std::exchange(list_.shared[start + from], 0);
}

const Shortlist& Gatherer::gather(const Query& query, std::span<const Proposal> proposals,
                                  std::span<const Neighbour> neighbours) {
  list_.query = &query;
  list_.neighbours = neighbours;
  list_.width = round_up(proposals.size(), Shortlist::width_step);
  list_.shared.assign(Shortlist::part_count * query.size() * list_.width, 0);
  svm_products_.assign(proposals.size(), 0);
  removed_weights_.resize(std::max(removed_weights_.size(), proposals.size()));
  labels_.clear();
  for (const Proposal& proposal : proposals) {
    labels_.push_back(proposal.label);
    prefetch_line(&index_.statistics.of_class[proposal.label]);
  }
  fetcher_->fetch(query.weighted, labels_, table());
  proposed_.clear();
  for (const Proposal& proposal : proposals) {
    proposed_.push_back({proposal.label, proposal.without, {}, index_.statistics.of_class[proposal.label]});
    if (proposal.without != no_id) take_row_out(proposed_.back(), proposed_.size() - 1);
  }
  sum_columns();
  list_.candidates.clear();
  // A class that is dropped has no shared term, so its column is zeros.
  for (size_t column = 0; column < proposals.size(); ++column) {
    Candidate& candidate = proposed_[column];
    const bool is_emptied = candidate.without != no_id && candidate.totals.documents < 1;
    if (is_emptied || (proposals[column].needs_shared_term && !(documents_[column] > 0))) continue;
    const float cosine = products_[column] / static_cast<float>(candidate.totals.norm());
    candidate.cosine = cosine > 0 ? cosine : 0;
    candidate.svm = svm_products_[column];
    if (column > list_.candidates.size()) move_column(column, list_.candidates.size());
    list_.candidates.push_back(candidate);
  }
  return list_;
}

}  // namespace dyad
