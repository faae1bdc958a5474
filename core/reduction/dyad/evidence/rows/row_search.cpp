#include "core/reduction/dyad/evidence/rows/row_search.h"

#include <algorithm>
#include <bit>

#include "core/base/prefetch.h"
#include "core/index/ordering.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {

// Only the first terms are read. A count of the rows by powers of two tells which cannot be among them.
void RowSearch::order_terms(const Query& query, size_t most_rows) {
  std::array<uint64_t, 33> rows_by_width{};
  for (const TermTotals& totals : query.totals) rows_by_width[std::bit_width(totals.documents)] += totals.documents;
  size_t widest = 0;
  for (uint64_t rows = 0; widest + 1 < rows_by_width.size() && rows <= most_rows;) rows += rows_by_width[++widest];
  order_.resize(query.size());
  size_t count = 0;
  for (uint32_t entry = 0; entry < query.size(); ++entry) {
    order_[count] = uint64_t{query.totals[entry].documents} << 32 | entry;
    count += uint64_t{query.totals[entry].documents} >> widest == 0 ? 1 : 0;
  }
  order_.resize(count);
  for (const uint64_t key : order_) store_.postings.prefetch(query.weighted.ids[static_cast<uint32_t>(key)]);
  sort_least(order_, count);
}

void RowSearch::choose_rare_terms(const Query& query) {
  // The totals count a row once for each of its labels.
  const size_t most = store_.has_sets()
                          ? store_.most_reached * store_.sets.ids.size() / std::max<size_t>(store_.sets.size(), 1)
                          : store_.most_reached;
  order_terms(query, most);
  rare_terms_.clear();
  size_t rows = 0;
  size_t postings = 0;
  for (const uint64_t key : order_) {
    const auto entry = static_cast<uint32_t>(key);
    rows += query.totals[entry].documents;
    if (postings > 0 && rows > most) break;
    const RoundedRow list = store_.postings[query.weighted.ids[entry]];
    prefetch_line(list.entries.first);
    rare_terms_.push_back({list, query.weighted.values[entry]});
    postings += list.size();
  }
  // The length of each list is a branch, which would have kept the misses above from overlapping.
  for (const RareTerm& term : rare_terms_) prefetch(term.postings.entries.bytes());
  reached_.resize(postings);
}

// A sum for every training row would not stay in the cache, so the sums are in a small hash table. Listing a row only
// when it is first reached would be a branch that the processor cannot foresee. So a row is listed for each of its
// terms, and the first entry gets its whole sum.
void RowSearch::sum_rare_terms(const Query& query) {
  const size_t slots = std::bit_ceil(2 * reached_.size() + 2);
  if (sums_.size() < slots) sums_.resize(slots);
  const std::span<IdSlot> sums = std::span(sums_).first(slots);
  uint32_t* reached = reached_.data();
  for (const auto [postings, weight] : rare_terms_) {
    for (size_t at = 0; at < postings.size(); ++at) {
      const RoundedEntry posting = postings[at];
      IdSlot& sum = sums[*reached++ = place_among(sums, posting.id())];
      sum = {posting.id(), sum.value + weight * posting.weight()};
    }
  }
  for (const Removal& removal : query.left_out.rows) sums[place_among(sums, removal.row)].value = 0;
  reached_sums_.resize(reached_.size());
  for (size_t at = 0; at < reached_.size(); ++at) {
    const IdSlot sum = std::exchange(sums[reached_[at]], {});
    reached_[at] = sum.id;
    reached_sums_[at] = sum.value;
  }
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
    if (!(reached.score > 0)) break;
    neighbours_.push_back({row, store_.label_of(row)});
    prefetch_line(store_.rows[row].entries.first);
  }
  for (const Neighbour& near : neighbours_) prefetch(store_.rows[near.row].entries.bytes());
  comparer_.set_query(query.weighted);
  for (Neighbour& near : neighbours_) comparer_.compare(near);
  std::ranges::sort(neighbours_, {}, [](const Neighbour& near) { return std::pair(-near.cosine, near.row); });
  return store_.has_sets() ? with_every_label() : neighbours_;
}

}  // namespace dyad
