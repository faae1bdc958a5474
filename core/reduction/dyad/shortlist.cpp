#include "core/reduction/dyad/shortlist.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"

namespace dyad {
namespace {

/// A term's first-stage weight is its sum over the class to the power 3/4, times this.
float search_scale(const ClassTotals& totals) {
  return static_cast<float>(
      totals.flattened_weight > 1e-6 ? std::pow(totals.documents, 0.05) / std::sqrt(totals.flattened_weight) : 0);
}

float search_weight(float sum, float scale) { return std::sqrt(sum * std::sqrt(std::abs(sum))) * scale; }

}  // namespace

ClassIndex shortlist_index(const Weighting& weighting, const ClassStatistics& statistics, float search_error) {
  const auto weigh = [&](uint32_t label, size_t first, std::span<float> weights) {
    const float scale = search_scale(statistics.of_class[label]);
    const ClassTerm* terms = statistics.terms.values.data() + first;
    for (size_t entry = 0; entry < weights.size(); ++entry) weights[entry] = search_weight(terms[entry].weight, scale);
  };
  return {weighting, statistics, InvertedIndex({statistics.terms.pattern(), weigh}, search_error)};
}

void ShortlistMaker::set_query(Row counts, size_t room) {
  const ClassIndex& index = parts_.index;
  const Row weighted = index.weighting.apply(counts, weights_);
  matcher_.set_query(counts.ids);
  list_.query.clear();
  for (size_t entry = 0; entry < counts.size(); ++entry) {
    list_.query.push_back({counts.ids[entry], weighted.values[entry], index.statistics.of_term[counts.ids[entry]]});
  }
  for (const uint32_t term : counts.ids) {
    const uint32_t row = parts_.topics.row_of_term[term];
    for (size_t topic = 0; topic < topic_width && row != no_id; topic += 16)
      __builtin_prefetch(&parts_.topics.of_term[row][topic]);
  }
  scores_ = index.centroids.score_all(weighted, search_);
  matches_.clear();
  list_.candidates.clear();
  list_.width = (std::min<size_t>(room, index.class_count()) + 31) / 32 * 32;
  list_.shared.assign(3 * counts.size() * list_.width, 0);
  list_.documents = index.statistics.documents;
  list_.length = index.statistics.length;
  list_.classes = index.class_count();
}

void ShortlistMaker::match(uint32_t label) {
  const SparseRow<ClassTerm> terms = parts_.index.statistics.terms[label];
  const std::span<const Match> matches = matcher_.match(terms.ids);
  const float* svm = parts_.svm_weights.empty()
                         ? nullptr
                         : parts_.svm_weights.data() + (terms.ids.data() - parts_.index.statistics.terms.ids.data());
  for (const Match each : matches) {
    __builtin_prefetch(&terms.values[each.in_class]);
    if (svm != nullptr) __builtin_prefetch(svm + each.in_class);
  }
  matches_.insert(matches_.end(), matches.begin(), matches.end());
  matched_.push_back({label, matches_.size() - matches.size(), matches.size()});
}

// The statistics are far larger than the cache. Matching every class before reading any lets the misses overlap.
void ShortlistMaker::match_nearest(size_t count) {
  const std::span<const Scored> found = nearest(count);
  const ClassStatistics& statistics = parts_.index.statistics;
  for (const Scored& near : found) {
    const std::span<const uint32_t> ids = statistics.terms[near.label].ids;
    for (size_t at = 0; at < std::min<size_t>(ids.size(), 64); at += 16) __builtin_prefetch(&ids[at]);
    __builtin_prefetch(&statistics.of_class[near.label]);
    for (size_t topic = 0; topic < topic_width; topic += 16)
      __builtin_prefetch(&parts_.topics.of_class[near.label][topic]);
  }
  matched_.clear();
  for (const Scored& near : found) {
    if (near.score > 0) match(near.label);
  }
}

// Appends a candidate, and says whether it shares a term. `without` is a row of the class to subtract, or no_id.
bool ShortlistMaker::add(const Matched& matched, const Dataset* data, uint32_t without) {
  const uint32_t label = matched.label;
  const ClassStatistics& statistics = parts_.index.statistics;
  float* column = list_.shared.data() + list_.candidates.size();
  Candidate& candidate =
      list_.candidates.emplace_back(Candidate{label, 0, 0, statistics.of_class[label], parts_.topics.of_class[label]});
  if (without != no_id) {
    const Row counts = data->rows[without];
    const Row weighted = parts_.index.weighting.apply(counts, removed_weights_);
    candidate.totals = totals_without(statistics, label, counts, weighted);
    add_scaled(candidate.topics, parts_.topics.of_document(weighted), -1);
    removed_.assign(list_.query.size(), {});
    for (const Match match : matcher_.match(counts.ids))
      removed_[match.in_query] = {-counts.values[match.in_class], -1, -weighted.values[match.in_class]};
  }
  const SparseRow<ClassTerm> terms = statistics.terms[label];
  const std::span<const Match> matches = std::span(matches_).subspan(matched.first, matched.count);
  const size_t width = list_.width;
  float product = 0;
  bool shares = false;
  for (const Match match : matches) {
    ClassTerm term = terms.values[match.in_class];
    if (without != no_id) term += removed_[match.in_query];
    if (!(term.documents >= 1)) continue;
    float* cells = column + 3 * width * match.in_query;
    cells[0] = term.count, cells[width] = term.documents, cells[2 * width] = term.weight;
    product += weights_[match.in_query] * term.weight;
    shares = true;
  }
  if (!parts_.svm_weights.empty()) {
    const float* svm = parts_.svm_weights.data() + statistics.terms.offsets[label];
    float sum = 0;
    for (const Match match : matches) sum += weights_[match.in_query] * svm[match.in_class];
    candidate.svm = sum;
  }
  const float cosine = product / static_cast<float>(std::sqrt(std::max(candidate.totals.squared_weight, 1e-6)));
  candidate.cosine = cosine > 0 ? cosine : 0;
  return shares;
}

const Shortlist& ShortlistMaker::find(Row counts, size_t count) { return find_with(counts, count, no_id).first; }

std::pair<const Shortlist&, size_t> ShortlistMaker::find_with(Row counts, size_t count, uint32_t label) {
  set_query(counts, label == no_id ? count : count + 1);
  std::vector<Candidate>& candidates = list_.candidates;
  match_nearest(count);
  for (const Matched& matched : matched_) {
    if (!add(matched)) candidates.pop_back();
  }
  if (label == no_id) return {list_, 0};
  const size_t place =
      std::find_if(candidates.begin(), candidates.end(), [&](const Candidate& each) { return each.label == label; }) -
      candidates.begin();
  if (place == candidates.size()) {
    match(label);
    add(matched_.back());
  }
  return {list_, place};
}

// Takes the document out of the totals and of its class's first-stage score. `remainder` is the first candidate.
void ShortlistMaker::take_out_of_totals(Row counts, const Candidate& remainder) {
  --list_.documents;
  list_.length -= parts_.index.statistics.of_class[remainder.label].length - remainder.totals.length;
  const float scale = search_scale(remainder.totals);
  const auto score_of = [&](size_t entry) {
    return weights_[entry] * search_weight(std::max(list_.shared[(3 * entry + 2) * list_.width], 0.0F), scale);
  };
  float score = 0;
  for (size_t entry = 0; entry < counts.size(); ++entry) {
    const float classmates = list_.shared[(3 * entry + 1) * list_.width];
    TermTotals& totals = list_.query[entry].totals;
    totals.count -= counts.values[entry];
    --totals.documents;
    totals.classes -= classmates > 0 ? 0 : 1;
    totals.pairs -= 2 * classmates;
    score += score_of(entry);
  }
  // The rivals were scored without these terms.
  for (const uint32_t entry : search_.coarse.skipped) score -= score_of(entry);
  scores_[remainder.label] = score;
}

const Shortlist& ShortlistMaker::find_left_out(const LeavingOut& rows, uint32_t row, size_t count) {
  // A term that no other row has would not be in the vocabulary.
  const Row whole = rows.data.rows[row];
  terms_.clear();
  counts_.clear();
  for (size_t entry = 0; entry < whole.size(); ++entry) {
    if (parts_.index.statistics.of_term[whole.ids[entry]].documents < 2) continue;
    terms_.push_back(whole.ids[entry]);
    counts_.push_back(whole.values[entry]);
  }
  set_query({terms_, counts_}, count);

  const uint32_t own = rows.data.labels[row];
  match(own);
  const bool shares = add(matched_.back(), &rows.data, row);
  take_out_of_totals({terms_, counts_}, list_.candidates[0]);
  match_nearest(count);
  if (!shares ||
      std::none_of(matched_.begin(), matched_.end(), [&](const Matched& near) { return near.label == own; })) {
    list_.candidates.clear();
    for (size_t cell = 0; cell < list_.shared.size(); cell += list_.width) list_.shared[cell] = 0;
  }
  Random random(rows.thinning.value_or(0), row);
  for (const Matched& near : matched_) {
    if (near.label == own) continue;
    const uint32_t without =
        rows.thinning ? rows.members[near.label][random.below(rows.members[near.label].size())] : no_id;
    if (!add(near, &rows.data, without)) list_.candidates.pop_back();
  }
  return list_;
}

}  // namespace dyad
