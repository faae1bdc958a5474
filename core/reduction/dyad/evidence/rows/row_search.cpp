#include "core/reduction/dyad/evidence/rows/row_search.h"

#include <algorithm>

#include "core/base/prefetch.h"
#include "core/index/ordering.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {

void RowSearch::choose_rare_terms(const Query& query) {
  order_.clear();
  for (uint32_t entry = 0; entry < query.size(); ++entry)
    order_.push_back(uint64_t{query.totals[entry].documents} << 32 | entry);
  sort_least(order_, order_.size());
  rare_terms_.clear();
  size_t rows = 0;
  size_t postings = 0;
  // The totals count a row once for each of its labels.
  const size_t most = store_.has_sets()
                          ? store_.most_reached() * store_.sets.ids.size() / std::max<size_t>(store_.sets.size(), 1)
                          : store_.most_reached();
  for (const uint64_t key : order_) {
    const auto entry = static_cast<uint32_t>(key);
    rows += query.totals[entry].documents;
    if (postings > 0 && rows > most) break;
    const RoundedRow list = store_.postings[query.weighted.ids[entry]];
    __builtin_prefetch(list.entries.first);
    rare_terms_.push_back({list, query.weighted.values[entry]});
    postings += list.size();
  }
  // The length of each list is a branch, which would have kept the misses above from overlapping.
  for (const RareTerm& term : rare_terms_) prefetch(term.postings.entries.bytes());
  reached_.resize(postings);
}

// Listing a row only when it is first reached would make each step wait for the one before. So a row is listed for
// each of its terms, and the first entry gets its whole sum.
void RowSearch::sum_rare_terms(const Query& query) {
  float* __restrict sums = sums_.data();
  uint32_t* __restrict reached = reached_.data();
  for (const auto [postings, weight] : rare_terms_) {
    for (size_t at = 0; at < postings.size(); ++at) {
      const RoundedEntry posting = postings[at];
      sums[posting.id()] += weight * posting.weight();
      *reached++ = posting.id();
    }
  }
  for (const Removal& removal : query.left_out.rows) sums[removal.row] = 0;
  reached_sums_.resize(reached_.size());
  for (size_t at = 0; at < reached_.size(); ++at) reached_sums_[at] = std::exchange(sums[reached_[at]], 0);
}

std::span<const Neighbour> RowSearch::with_every_label() {
  labelled_.clear();
  for (const Neighbour& near : neighbours_) {
    for (const uint32_t label : store_.sets[near.row]) labelled_.emplace_back(near).label = label;
  }
  return labelled_;
}

std::span<const Neighbour> RowSearch::find(const Query& query) {
  choose_rare_terms(query);
  sum_rare_terms(query);
  neighbours_.clear();
  if (reached_sums_.empty()) return {};
  const std::span<const Scored> best =
      selector_.select(reached_sums_, store_.has_sets() ? tuning.sets.neighbours : tuning.rows.neighbours);
  // The rows are far apart in memory, and asking for them all first lets the misses overlap.
  for (const Scored& reached : best) {
    const uint32_t row = reached_[reached.label];
    if (reached.score > 0) neighbours_.push_back({row, store_.label_of(row)});
    __builtin_prefetch(store_.rows[row].entries.first);
  }
  for (const Neighbour& near : neighbours_) prefetch(store_.rows[near.row].entries.bytes());
  comparer_.set_query(query.weighted);
  for (Neighbour& near : neighbours_) comparer_.compare(near);
  std::ranges::sort(neighbours_, {}, [](const Neighbour& near) { return std::pair(-near.cosine, near.row); });
  return store_.has_sets() ? with_every_label() : neighbours_;
}

}  // namespace dyad
