#include "core/index/class_search.h"

#include "core/base/prefetch.h"
#include "core/index/ordering.h"

namespace dyad {
namespace {

using kernels::fold;
using kernels::fold_width;

/// A score of 1 in whole numbers. Scores stay below 4.
constexpr float units = 1 << 14;
/// A query's weight of 1, as a factor.
constexpr int factor_bits = 16;

uint32_t whole(float value) { return static_cast<uint32_t>(std::min(65535.0F, std::max(0.0F, value + 0.5F))); }

}  // namespace

size_t ClassSearch::sort_terms(const PackedClasses& packed, Row query) {
  for (const uint32_t term : query.ids) packed.rare.starts.prefetch(term);
  scratch_.coarse.uses.clear();
  rare_terms_.clear();
  size_t reached = 0;
  for (uint32_t entry = 0; entry < query.size(); ++entry) {
    if (const uint32_t number = packed.common.numbers.find(query.ids[entry]); number != no_id) {
      scratch_.coarse.uses.push_back({number, entry, query.values[entry]});
      continue;
    }
    const PackedNumbers::View postings = packed.rare.of_term(query.ids[entry]);
    prefetch_line(postings.first);
    rare_terms_.push_back({postings, whole(query.values[entry] * (1 << factor_bits))});
    reached += postings.size();
  }
  return reached;
}

void ClassSearch::add_rare_terms() {
  static const auto level_units = [] {
    std::array<uint16_t, rounding::search_weights.size()> table{};
    std::ranges::transform(rounding::search_weights, table.begin(), [](float weight) { return whole(weight * units); });
    return table;
  }();
  // The lists are far apart in memory.
  constexpr size_t ahead = 2;
  uint16_t* sums = sums_.data();
  for (size_t index = 0; index < rare_terms_.size(); ++index) {
    if (index + ahead < rare_terms_.size()) prefetch(rare_terms_[index + ahead].postings.bytes());
    const auto [postings, factor] = rare_terms_[index];
#pragma GCC unroll 4
    for (size_t place = 0; place < postings.size(); ++place) {
      const uint64_t posting = postings[place];
      // Rounding up lets any shared term count.
      sums[posting >> rounding::level_bits] +=
          (factor * level_units[posting & rounding::level_mask] >> factor_bits) + 1;
    }
    scratch_.bytes += postings.bytes().size();
  }
}

void ClassSearch::score_all(Row query) {
  if (!index_.packed) {
    index_.centroids.score_all(query, scratch_);
    return;
  }
  const PackedClasses& packed = *index_.packed;
  const size_t reached = sort_terms(packed, query);
  const size_t stride = CoarseRows::stride_for(packed.class_count());
  sums_.resize(round_up(stride, fold * fold_width));
  packed.common.rows.leave_out(packed.error, scratch_.coarse);
  packed.common.rows.sum(scratch_.coarse, units, std::span(sums_).first(stride));
  add_rare_terms();
  scratch_.postings += reached + scratch_.coarse.uses.size() * packed.class_count();
  scratch_.bytes += scratch_.coarse.uses.size() * stride;
}

void ClassSearch::set_score(uint32_t label, float score) {
  if (index_.packed) {
    sums_[label] = whole(std::ceil(score * units) - 0.5F);
  } else {
    scratch_.scores[label] = score;
  }
}

// The best classes are all in the groups with the greatest maxima.
std::span<const Scored> ClassSearch::best(size_t count) {
  const uint32_t classes = index_.class_count();
  if (!index_.packed) return scratch_.selector.select(std::span(scratch_.scores).first(classes), count);
  count = std::min<size_t>(count, classes);
  maxima_.resize(sums_.size() / fold);
  scratch_.scores.resize(maxima_.size());
  kernels::fold_maxima(sums_, maxima_.data());
  kernels::scale_sums(maxima_, 1, scratch_.scores.data());
  const std::span<const Scored> groups = scratch_.selector.select(scratch_.scores, count);
  const auto bar = static_cast<uint16_t>(groups.size() < count || count == 0 ? 0 : groups.back().score);
  keys_.resize(groups.size() * fold + 1);
  size_t found = 0;
  for (const Scored& group : groups) {
    size_t label = group.label / fold_width * fold_width * fold + group.label % fold_width;
    for (size_t layer = 0; layer < fold; ++layer, label += fold_width) {
      keys_[found] = static_cast<uint64_t>(UINT16_MAX - sums_[label]) << 32 | label;
      found += static_cast<size_t>(sums_[label] >= bar) & static_cast<size_t>(label < classes);
    }
  }
  sort_least(std::span(keys_).first(found), count);
  best_.resize(count);
  for (size_t rank = 0; rank < count; ++rank) {
    const auto label = static_cast<uint32_t>(keys_[rank]);
    best_[rank] = {label, static_cast<float>(sums_[label]) / units};
  }
  return best_;
}

}  // namespace dyad
