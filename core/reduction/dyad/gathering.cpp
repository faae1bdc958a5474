#include "core/reduction/dyad/gathering.h"

#include <algorithm>
#include <cmath>

#include "core/base/prefetch.h"

namespace dyad {

const float* Gatherer::svm_of(uint32_t label) const {
  return svm_weights_.empty() ? nullptr : svm_weights_.data() + index_.statistics.terms.offsets[label];
}

// The statistics are far larger than the cache. Matching every class before reading any lets the misses overlap.
void Gatherer::match_all(std::span<const Proposal> proposals) {
  const ClassStatistics& statistics = index_.statistics;
  for (const Proposal& proposal : proposals) {
    prefetch(statistics.terms[proposal.label].ids);
    __builtin_prefetch(&statistics.of_class[proposal.label]);
  }
  matcher_.set_query(list_.query->weighted.ids);
  matches_.clear();
  match_ends_.clear();
  for (const Proposal& proposal : proposals) {
    const SparseRow<ClassTerm> terms = statistics.terms[proposal.label];
    const std::span<const Match> matches = matcher_.match(terms.ids);
    const float* svm = svm_of(proposal.label);
    for (const Match match : matches) {
      __builtin_prefetch(&terms.values[match.in_class]);
      if (svm != nullptr) __builtin_prefetch(svm + match.in_class);
    }
    matches_.insert(matches_.end(), matches.begin(), matches.end());
    match_ends_.push_back(matches_.size());
  }
}

void Gatherer::take_row_out(Candidate& candidate, std::vector<float>& storage) {
  const LeftOut& left_out = list_.query->left_out;
  const Row counts = left_out.data->rows[candidate.without];
  candidate.removed = index_.weighting.apply(counts, storage);
  if (const Removal* removal = left_out.from(candidate.label)) {
    candidate.totals = removal->totals;
  } else {
    remainder_.find(index_.statistics, candidate.label, counts, candidate.removed);
    candidate.totals = remainder_.totals;
  }
  changes_.assign(list_.query->size(), {});
  for (const Match match : matcher_.match(counts.ids))
    changes_[match.in_query] = {-counts.values[match.in_class], -1, -candidate.removed.values[match.in_class]};
}

// Fills the next free column, and says whether the candidate shares a term.
bool Gatherer::fill_column(Candidate& candidate, std::span<const Match> matches) {
  const ClassTerm* terms = index_.statistics.terms[candidate.label].values.data();
  const float* weights = list_.query->weighted.values.data();
  float* column = list_.shared.data() + list_.candidates.size();
  const size_t width = list_.width;
  const bool is_changed = candidate.without != no_id;
  float product = 0;
  bool shares = false;
  for (const Match match : matches) {
    ClassTerm term = terms[match.in_class];
    if (is_changed) term += changes_[match.in_query];
    if (!(term.documents >= 1)) continue;
    float* cells = column + Shortlist::part_count * width * match.in_query;
    cells[Shortlist::counts * width] = term.count;
    cells[Shortlist::documents * width] = term.documents;
    cells[Shortlist::weights * width] = term.weight;
    product += weights[match.in_query] * term.weight;
    shares = true;
  }
  if (const float* svm = svm_of(candidate.label)) {
    float sum = 0;
    for (const Match match : matches) sum += weights[match.in_query] * svm[match.in_class];
    candidate.svm = sum;
  }
  const float cosine = product / static_cast<float>(candidate.totals.norm());
  candidate.cosine = cosine > 0 ? cosine : 0;
  return shares;
}

const Shortlist& Gatherer::gather(const Query& query, std::span<const Proposal> proposals,
                                  std::span<const Neighbour> neighbours) {
  list_.query = &query;
  list_.neighbours = neighbours;
  list_.candidates.clear();
  list_.width = round_up(proposals.size(), Shortlist::width_step);
  list_.shared.assign(Shortlist::part_count * query.size() * list_.width, 0);
  removed_weights_.resize(std::max(removed_weights_.size(), proposals.size()));
  match_all(proposals);
  for (size_t place = 0; place < proposals.size(); ++place) {
    const Proposal& proposal = proposals[place];
    Candidate candidate{proposal.label, proposal.without, {}, index_.statistics.of_class[proposal.label]};
    if (proposal.without != no_id) {
      take_row_out(candidate, removed_weights_[place]);
      if (candidate.totals.documents < 1) continue;
    }
    const size_t first = place == 0 ? 0 : match_ends_[place - 1];
    const bool shares = fill_column(candidate, std::span(matches_).subspan(first, match_ends_[place] - first));
    if (shares || !proposal.needs_shared_term) list_.candidates.push_back(candidate);
  }
  return list_;
}

}  // namespace dyad
