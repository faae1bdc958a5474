#include "core/reduction/dyad/shortlist.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"

namespace dyad {
namespace {

/// A term's first-stage weight is its sum over the class to the power 3/4, times this.
double search_scale(const ClassTotals& totals) {
  return totals.flattened_weight > 1e-6 ? std::pow(totals.documents, 0.05) / std::sqrt(totals.flattened_weight) : 0;
}

float search_weight(const ClassTerm& term, double scale) {
  return static_cast<float>(std::sqrt(term.flattened_weight()) * scale);
}

}  // namespace

ClassIndex shortlist_index(const Weighting& weighting, const ClassStatistics& statistics) {
  const Sparse<ClassTerm>& terms = statistics.terms;
  std::vector<float> weights(terms.ids.size());
  parallel_for(terms.size(), 256, [&](size_t label) {
    const double scale = search_scale(statistics.of_class[label]);
    for (size_t entry = terms.offsets[label]; entry < terms.offsets[label + 1]; ++entry) {
      weights[entry] = search_weight(terms.values[entry], scale);
    }
  });
  return {weighting, statistics, InvertedIndex({terms.offsets, terms.ids, std::move(weights), terms.columns})};
}

LeavingOut::LeavingOut(const Dataset& rows, const ClassIndex& index)
    : data(rows), weighted(index.weighting.apply(rows.rows)), members(rows), remainders(rows.size()) {
  PerThread<std::vector<uint32_t>> places([&] { return std::vector<uint32_t>(data.term_count()); });
  parallel_for(data.class_count, 16, [&](size_t label) {
    const SparseRow<ClassTerm> terms = index.statistics.terms[label];
    std::vector<uint32_t>& place_of = places.local();
    for (uint32_t place = 0; place < terms.size(); ++place) place_of[terms.ids[place]] = place;
    for (const uint32_t row : members[label]) {
      ClassTotals& left = remainders[row] = index.statistics.of_class[label];
      --left.documents;
      const Row counts = data.rows[row];
      for (size_t entry = 0; entry < counts.size(); ++entry) {
        ClassTerm term = terms.values[place_of[counts.ids[entry]]];
        left.add(term, -1);
        term += {-counts.values[entry], -1, -weighted[row].values[entry]};
        if (term.documents > 0) left.add(term, 1);
      }
    }
  });
}

void ShortlistMaker::set_query(Row counts) {
  const ClassStatistics& statistics = index_.statistics;
  const Row weighted = index_.weighting.apply(counts, weights_);
  matcher_.set_query(counts.ids);
  scores_ = index_.centroids.score_all(weighted, search_);
  list_.query.clear();
  list_.candidates.clear();
  list_.shared.clear();
  for (size_t entry = 0; entry < counts.size(); ++entry) {
    list_.query.push_back({counts.ids[entry], weighted.values[entry], statistics.of_term[counts.ids[entry]]});
  }
  list_.documents = statistics.documents;
  list_.length = statistics.length;
  list_.classes = statistics.class_count();
}

// Appends the shared terms. `without` is a row of the class to subtract, or no_id.
Candidate ShortlistMaker::compare(uint32_t label, const LeavingOut* rows, uint32_t without) {
  const SparseRow<ClassTerm> terms = index_.statistics.terms[label];
  const auto begin = static_cast<uint32_t>(list_.shared.size());
  Candidate candidate{label, 0, index_.statistics.of_class[label], begin, begin, without};
  if (without != no_id) {
    candidate.totals = rows->remainders[without];
    removed_.assign(list_.query.size(), {});
    const Row counts = rows->data.rows[without];
    for (const Match match : matcher_.match(counts.ids)) {
      removed_[match.in_query] = {-counts.values[match.in_class], -1, -rows->weighted[without].values[match.in_class]};
    }
  }
  const std::span<const Match> matches = matcher_.match(terms.ids);
  list_.shared.resize(begin + matches.size());
  float product = 0;
  for (const Match match : matches) {
    ClassTerm term = terms.values[match.in_class];
    if (without != no_id) term += removed_[match.in_query];
    if (!(term.documents >= 1)) continue;
    list_.shared[candidate.end++] = {match, term};
    product += list_.query[match.in_query].weight * term.weight;
  }
  list_.shared.resize(candidate.end);
  const float cosine = product / static_cast<float>(std::sqrt(std::max(candidate.totals.squared_weight, 1e-6)));
  candidate.cosine = cosine > 0 ? cosine : 0;
  return candidate;
}

void ShortlistMaker::keep_if_sharing(const Candidate& candidate) {
  if (candidate.end > candidate.begin) list_.candidates.push_back(candidate);
}

void ShortlistMaker::finish(const LeavingOut* rows) {
  std::sort(list_.candidates.begin(), list_.candidates.end(), [](const Candidate& a, const Candidate& b) {
    return a.cosine != b.cosine ? a.cosine > b.cosine : a.label < b.label;
  });
  list_.topics.clear();
  for (const Candidate& candidate : list_.candidates) {
    TopicVector& sum = list_.topics.emplace_back(topics_.of_class[candidate.label]);
    if (candidate.without != no_id) add_scaled(sum, topics_.of_document(rows->weighted[candidate.without]), -1);
  }
}

const Shortlist& ShortlistMaker::find(Row counts, size_t count) {
  set_query(counts);
  for (const Scored& near : nearest(count)) {
    if (near.score > 0) keep_if_sharing(compare(near.label, nullptr, no_id));
  }
  finish(nullptr);
  return list_;
}

size_t ShortlistMaker::include(uint32_t label) {
  std::vector<Candidate>& candidates = list_.candidates;
  const auto place = [&] {
    return std::find_if(candidates.begin(), candidates.end(),
                        [&](const Candidate& each) { return each.label == label; });
  };
  if (place() == candidates.end()) candidates.push_back(compare(label, nullptr, no_id));
  finish(nullptr);
  return place() - candidates.begin();
}

const Shortlist& ShortlistMaker::find_left_out(const LeavingOut& rows, uint32_t row, size_t count,
                                               std::optional<uint64_t> thinning) {
  // A term that no other row has would not be in the vocabulary.
  const Row whole = rows.data.rows[row];
  terms_.clear();
  counts_.clear();
  for (size_t entry = 0; entry < whole.size(); ++entry) {
    if (index_.statistics.of_term[whole.ids[entry]].documents < 2) continue;
    terms_.push_back(whole.ids[entry]);
    counts_.push_back(whole.values[entry]);
  }
  set_query({terms_, counts_});

  const uint32_t own = rows.data.labels[row];
  const Candidate remainder = compare(own, &rows, row);
  --list_.documents;
  list_.length -= index_.statistics.of_class[own].length - remainder.totals.length;
  for (size_t entry = 0; entry < terms_.size(); ++entry) {
    TermTotals& totals = list_.query[entry].totals;
    totals.count -= counts_[entry];
    --totals.documents;
    --totals.classes;
  }
  scores_[own] = 0;
  const double scale = search_scale(remainder.totals);
  for (const SharedTerm& shared : list_.shared_with(remainder)) {
    QueryTerm& term = list_.query[shared.place.in_query];
    ++term.totals.classes;
    term.totals.pairs -= 2 * shared.in_class.documents;
    scores_[own] += term.weight * search_weight(shared.in_class, scale);
  }

  Random random(thinning.value_or(0), row);
  for (const Scored& near : nearest(count)) {
    if (near.score <= 0) break;
    const std::span<const uint32_t> members = rows.members[near.label];
    const uint32_t without = thinning ? members[random.below(members.size())] : no_id;
    keep_if_sharing(near.label == own ? remainder : compare(near.label, &rows, without));
  }
  finish(&rows);
  return list_;
}

}  // namespace dyad
