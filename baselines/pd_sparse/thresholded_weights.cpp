#include "baselines/pd_sparse/thresholded_weights.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace dyad::pd {

size_t ThresholdedWeights::Sums::slot_of(uint32_t term) const {
  const size_t mask = slots.size() - 1;
  size_t slot = (term * 0x9e3779b97f4a7c15ULL >> 32) & mask;
  while (slots[slot].term != no_id && slots[slot].term != term) slot = (slot + 1) & mask;
  return slot;
}

// Sums that have gone back to 0, as those of a dropped rival do, are forgotten here.
void ThresholdedWeights::Sums::make_room(size_t more) {
  if (4 * (used + more) <= 3 * slots.size()) return;
  std::vector<Sum> kept = std::move(slots);
  std::erase_if(kept, [](const Sum& sum) { return sum.place == no_id && std::abs(sum.value) < 1e-7F; });
  used = kept.size();
  slots = std::vector<Sum>(std::bit_ceil((used + more) * 3 / 2 + 8));
  for (const Sum& sum : kept) slots[slot_of(sum.term)] = sum;
}

float ThresholdedWeights::weight_of(float sum) const { return sum - std::clamp(sum, -threshold_, threshold_); }

float ThresholdedWeights::score(uint32_t label, Row row) const {
  const Sums& sums = sums_[label];
  float total = 0;
  for (size_t entry = 0; entry < row.size(); ++entry)
    total += weight_of(sums.slots[sums.slot_of(row.ids[entry])].value) * row.values[entry];
  return total;
}

void ThresholdedWeights::score_all(Row row, std::span<float> scores) const {
  std::fill(scores.begin(), scores.end(), 0.0F);
  for (size_t entry = 0; entry < row.size(); ++entry) {
    for (const Live& live : live_[row.ids[entry]]) scores[live.label] += live.weight * row.values[entry];
  }
}

void ThresholdedWeights::add(uint32_t label, Row row, float scale) {
  Sums& sums = sums_[label];
  sums.make_room(row.size());
  for (size_t entry = 0; entry < row.size(); ++entry) {
    const uint32_t term = row.ids[entry];
    Sum& sum = sums.slots[sums.slot_of(term)];
    if (std::exchange(sum.term, term) == no_id) ++sums.used;
    const float weight = weight_of(sum.value += scale * row.values[entry]);
    if (weight == 0 && sum.place == no_id) continue;
    std::vector<Live>& live = live_[term];
    if (sum.place == no_id) {
      sum.place = live.size();
      live.push_back({label, weight});
    } else if (weight != 0) {
      live[sum.place].weight = weight;
    } else {
      Sums& of_last = sums_[live.back().label];
      of_last.slots[of_last.slot_of(term)].place = sum.place;
      live[std::exchange(sum.place, no_id)] = live.back();
      live.pop_back();
    }
  }
}

SparseRows ThresholdedWeights::by_class() const {
  SparseBuilder<float> by_term;
  for (const std::vector<Live>& weights : live_) {
    for (const Live& live : weights) by_term.add(live.label, live.weight);
    by_term.end_row();
  }
  return transpose(std::move(by_term).build(sums_.size()));
}

}  // namespace dyad::pd
