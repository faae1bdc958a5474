#include "core/reduction/dyad/class_svm.h"

#include <algorithm>
#include <array>

#include "core/index/class_accumulator.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {

void ClassSvm::clear_marks() {
  for (const uint32_t term : class_terms_) marks_[term / mark_bits] = 0;
}

void ClassSvm::begin(std::span<const uint32_t> class_terms) {
  clear_marks();
  class_terms_.assign(class_terms.begin(), class_terms.end());
  for (uint32_t place = 0; place < class_terms.size(); ++place) {
    mark(class_terms[place]);
    place_of_[class_terms[place]] = place;
  }
  examples_.clear();
}

void ClassSvm::add(Row row, bool is_own, float cost) {
  const uint32_t begin = examples_.empty() ? 0 : examples_.back().end;
  if (places_.size() <= begin + row.size()) {
    places_.resize(2 * (begin + row.size() + 1));
    values_.resize(places_.size());
  }
  const auto end = static_cast<uint32_t>(begin + kernels::collect_marked(row.ids, marks_.data(), &places_[begin]));
  float squares = 0;
  for (uint32_t entry = begin; entry < end; ++entry) {
    const uint32_t in_row = places_[entry];
    const float value = row.values[in_row];
    places_[entry] = place_of_[row.ids[in_row]];
    values_[entry] = value;
    squares += value * value;
  }
  if (end > begin) examples_.push_back({begin, end, is_own ? 1.0F : -1.0F, 0.5F / cost, squares + 0.5F / cost, 0});
}

void ClassSvm::close_terms() {
  clear_marks();
  for (const uint32_t place : std::span(places_).first(examples_.empty() ? 0 : examples_.back().end))
    mark(class_terms_[place]);
}

void ClassSvm::solve(std::span<float> weights, Random& random) {
  for (int pass = 0; pass < tuning.svms.passes; ++pass) {
    random.shuffle(examples_);
    size_t kept = 0;
    for (Example example : examples_) {
      // Two sums halve the chain of additions.
      std::array<float, 2> sums = {-1, 0};
      uint32_t entry = example.begin;
      for (; entry + 1 < example.end; entry += 2) {
        sums[0] += weights[places_[entry]] * values_[entry];
        sums[1] += weights[places_[entry + 1]] * values_[entry + 1];
      }
      if (entry < example.end) sums[0] += weights[places_[entry]] * values_[entry];
      const float gradient = example.sign * (sums[0] + sums[1]) - 1 + example.softness * example.alpha;
      const float step = std::max(-example.alpha, -gradient / example.curvature);
      const bool moves = std::abs(step) >= tuning.svms.least_step;
      if (moves) example.alpha += step;
      if (example.alpha > 0 || gradient < tuning.svms.clearance) examples_[kept++] = example;
      if (!moves) continue;
      for (entry = example.begin; entry < example.end; ++entry)
        weights[places_[entry]] += example.sign * step * values_[entry];
    }
    examples_.resize(kept);
  }
}

ClassSvmFitter::ClassSvmFitter(const ClassIndex& index, const LeavingOut& rows, std::span<const uint32_t> draws)
    : index_(index), rows_(rows), draws_(draws) {
  constexpr size_t rows_a_piece = 512;
  const CodedArray<TermTotals>& of_term = index.statistics.of_term;
  const RankedBits shared = RankedBits::of(index.term_count(), [&](size_t term) { return of_term[term].classes > 1; });
  const auto is_shared = [&](uint32_t term) { return shared.has(term); };
  std::vector<uint64_t> offsets(draws.size() + 1);
  parallel_for(draws.size(), rows_a_piece, [&](size_t draw) {
    offsets[draw + 1] = std::ranges::count_if(rows.data.rows[draws[draw]].ids, is_shared);
  });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  ArrayBuilder<uint32_t> ids(offsets.back());
  ArrayBuilder<float> values(offsets.back());
  PerThread<std::vector<float>> buffers;
  parallel_for(draws.size(), rows_a_piece, [&](size_t draw) {
    const Row row = index.weighting.apply(rows.data.rows[draws[draw]], buffers.local());
    for (size_t entry = 0, place = offsets[draw]; place < offsets[draw + 1]; ++entry) {
      ids[place] = row.ids[entry];
      values[place] = row.values[entry];
      place += is_shared(row.ids[entry]) ? 1 : 0;
    }
  });
  drawn_ = {std::move(offsets), std::move(ids).build(), std::move(values).build(), index.term_count()};
}

void ClassSvmFitter::fit(std::span<const uint32_t> rivals, size_t skipped, uint64_t seed, const Observer& observer,
                         const TakeSvmWeights& take) const {
  const Dataset& data = rows_.data;
  const size_t width = rivals.size() / draws_.size();
  std::vector<bool> is_skipped(data.size());
  for (const uint32_t row : draws_.first(skipped)) is_skipped[row] = true;
  // The padding, and the rivals of held-out rows, go to a class past the last.
  std::vector<uint32_t> opposed(rivals.size(), data.class_count);
  for (size_t entry = skipped * width; entry < opposed.size(); ++entry)
    opposed[entry] = std::min(rivals[entry], data.class_count);
  const ClassMembers opponents(opposed, data.class_count + 1);
  // Only drawn rows oppose a class, so each stands for those that were not.
  const auto opponent_cost = static_cast<float>(data.size()) / static_cast<float>(draws_.size());

  PerThread<ClassAccumulator> accumulators([&] { return ClassAccumulator(data.rows); });
  PerThread<ClassSvm> svms([&] { return ClassSvm(data.term_count()); });
  PerThread<std::vector<float>> buffers;
  PerThread<std::vector<uint32_t>> lists;
  Progress progress(observer, "fitting class weights", data.class_count);
  parallel_for(data.class_count, 1, [&](size_t label) {
    ClassSvm& svm = svms.local();
    const std::span<const uint32_t> terms = accumulators.local().sorted_terms_of(rows_.members[label]);
    svm.begin(terms);
    const uint32_t* member = rows_.members[label].data();
    data.rows.for_each(rows_.members[label], [&](Row row) {
      if (!is_skipped[*member++]) svm.add(index_.weighting.apply(row, buffers.local()), true);
    });
    svm.close_terms();
    std::vector<uint32_t>& against = lists.local();
    against.clear();
    for (const uint32_t entry : opponents[label]) against.push_back(entry / width);
    drawn_.for_each(against, [&](Row row) { svm.add(row, false, opponent_cost); });
    Random random(seed, label);
    std::vector<float>& weights = buffers.local();
    weights.assign(terms.size(), 0);
    svm.solve(weights, random);
    take(label, {terms, weights});
    if (label % 64 == 63) progress.advance(64);
  });
}

}  // namespace dyad
