#include "baselines/lp_svm/row_alphas.h"

#include <cmath>

#include "core/base/prefetch.h"

namespace dyad::lp {
namespace {

/// What is left of an α after a step this many times as large is only rounding.
constexpr float rounding_ratio = 1e5F;
constexpr size_t terms_a_piece = 1024;

}  // namespace

/// The weights of one term after another. One for each thread.
class RowAlphas::TermSums {
 public:
  explicit TermSums(const RowAlphas& all) : all_(all), sums_(all.classes_) {}

  /// Calls `visit(label, weight)` for those that are not 0, in no order.
  template <class Visit>
  void for_each(size_t term, const Visit& visit) {
    const Row rows = all_.by_term_[term];
    for (size_t entry = 0; entry < rows.size(); ++entry) {
      for (const Alpha alpha : all_.alphas_[rows.ids[entry]]) sums_[alpha.label] += rows.values[entry] * alpha.value;
    }
    for (const uint32_t row : rows.ids) {
      for (const Alpha alpha : all_.alphas_[row]) {
        if (sums_[alpha.label] != 0) visit(alpha.label, std::exchange(sums_[alpha.label], 0));
      }
    }
  }

 private:
  const RowAlphas& all_;
  std::vector<float> sums_;
};

void RowAlphas::add(uint32_t row, std::span<const uint32_t> labels, std::span<const float> steps) {
  for (size_t place = 0; place < labels.size(); ++place) steps_[labels[place]] = steps[place];
  std::vector<Alpha>& own = alphas_[row];
  for (Alpha& alpha : own) {
    const float step = std::exchange(steps_[alpha.label], 0);
    alpha.value += step;
    if (rounding_ratio * std::abs(alpha.value) < std::abs(step)) alpha.value = 0;
  }
  std::erase_if(own, [](Alpha alpha) { return alpha.value == 0; });
  for (const uint32_t label : labels) {
    if (steps_[label] != 0) own.push_back({label, std::exchange(steps_[label], 0)});
  }
}

// A row often shares several of the terms, and its α are then read only once.
void RowAlphas::add_products(Row terms, float* products, Scratch& scratch) const {
  auto& [likeness, reached, neighbours] = scratch;
  likeness.resize(alphas_.size());
  reached.clear();
  for (const uint32_t term : terms.ids) {
    prefetch_line(by_term_[term].ids.data());
    prefetch_line(by_term_[term].values.data());
  }
  for (size_t entry = 0; entry < terms.size(); ++entry) {
    const Row rows = by_term_[terms.ids[entry]];
    for (size_t at = 0; at < rows.size(); ++at) likeness[rows.ids[at]] += terms.values[entry] * rows.values[at];
    reached.insert(reached.end(), rows.ids.begin(), rows.ids.end());
  }
  neighbours.resize(reached.size());
  size_t count = 0;
  for (const uint32_t row : reached) {
    prefetch_line(&alphas_[row]);
    neighbours[count] = {row, std::exchange(likeness[row], 0)};
    count += neighbours[count].second != 0 ? 1 : 0;
  }
  // The rows' α are far apart in memory.
  constexpr size_t ahead = 6;
  for (size_t place = 0; place < count; ++place) {
    prefetch<Alpha>(alphas_[neighbours[std::min(place + ahead, count - 1)].first]);
    const auto [row, product] = neighbours[place];
    for (const Alpha alpha : alphas_[row]) products[alpha.label] += product * alpha.value;
  }
}

std::vector<double> RowAlphas::squared_lengths() const {
  std::vector<double> lengths(classes_);
  TermSums sums(*this);
  for (size_t term = 0; term < by_term_.size(); ++term)
    sums.for_each(term, [&](uint32_t label, double weight) { lengths[label] += weight * weight; });
  return lengths;
}

// Counting first lets the weights, the largest thing in memory, be filled in place.
SparseRows RowAlphas::scaled_weights(std::span<const double> scales) const {
  PerThread<TermSums> sums([&] { return TermSums(*this); });
  std::vector<uint64_t> offsets(by_term_.size() + 1);
  parallel_for(by_term_.size(), terms_a_piece, [&](size_t term) {
    sums.local().for_each(term, [&](uint32_t /*label*/, float /*weight*/) { ++offsets[term + 1]; });
  });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  ArrayBuilder<uint32_t> ids(offsets.back());
  ArrayBuilder<float> values(offsets.back());
  PerThread<std::vector<float>> weights([&] { return std::vector<float>(classes_); });
  PerThread<std::vector<uint32_t>> spares;
  parallel_for(by_term_.size(), terms_a_piece, [&](size_t term) {
    std::vector<float>& of_class = weights.local();
    size_t place = offsets[term];
    sums.local().for_each(term, [&](uint32_t label, float weight) { of_class[ids[place++] = label] = weight; });
    sort_ids(ids.span().first(place).subspan(offsets[term]), classes_, spares.local());
    while (place-- > offsets[term]) values[place] = static_cast<float>(of_class[ids[place]] * scales[ids[place]]);
  });
  return {std::move(offsets), std::move(ids).build(), std::move(values).build(), classes_};
}

}  // namespace dyad::lp
