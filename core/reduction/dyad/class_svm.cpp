#include "core/reduction/dyad/class_svm.h"

#include <algorithm>
#include <array>

#include "core/reduction/dyad/tuning.h"

namespace dyad {

void ClassSvm::begin(std::span<const uint32_t> class_terms) {
  for (const uint32_t term : class_terms_) place_of_[term] = 0;
  class_terms_ = class_terms;
  for (uint32_t place = 0; place < class_terms.size(); ++place) place_of_[class_terms[place]] = place + 1;
  examples_.clear();
}

void ClassSvm::add(Row row, bool is_own, float cost) {
  const uint32_t begin = examples_.empty() ? 0 : examples_.back().end;
  if (places_.size() < begin + row.size()) {
    places_.resize(2 * (begin + row.size()));
    values_.resize(places_.size());
  }
  uint32_t end = begin;
  for (size_t entry = 0; entry < row.size(); ++entry) {
    const uint32_t place = place_of_[row.ids[entry]];
    places_[end] = place - 1;
    values_[end] = row.values[entry];
    end += place > 0 ? 1 : 0;
  }
  float squares = 0;
  for (uint32_t entry = begin; entry < end; ++entry) squares += values_[entry] * values_[entry];

  if (end > begin) examples_.push_back({begin, end, is_own ? 1.0F : -1.0F, 0.5F / cost, squares + 0.5F / cost, 0});
}

void ClassSvm::close_terms() {
  for (const uint32_t term : class_terms_) place_of_[term] = 0;
  for (const uint32_t place : std::span(places_).first(examples_.empty() ? 0 : examples_.back().end))
    place_of_[class_terms_[place]] = place + 1;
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

Array<float> ClassSvmFitter::fit(std::span<const uint32_t> rivals, size_t skipped, uint64_t seed,
                                 const Observer& observer) const {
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

  const Sparse<ClassTerm>& terms = index_.statistics.terms;
  ArrayBuilder<float> weights(terms.ids.size());
  PerThread<ClassSvm> svms([&] { return ClassSvm(data.term_count()); });
  PerThread<std::vector<float>> buffers;
  PerThread<std::vector<uint32_t>> lists;
  Progress progress(observer, "fitting class weights", data.class_count);
  parallel_for(data.class_count, 1, [&](size_t label) {
    ClassSvm& svm = svms.local();
    svm.begin(terms[label].ids);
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
    svm.solve(weights.span().subspan(terms.offsets[label], terms[label].size()), random);
    if (label % 64 == 63) progress.advance(64);
  });
  return std::move(weights).build();
}

}  // namespace dyad
