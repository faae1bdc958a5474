#include "core/reduction/dyad/class_svm.h"

#include <algorithm>
#include <array>

namespace dyad {

constexpr int passes = 4;
constexpr float clearance = 0.1F;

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
  for (int pass = 0; pass < passes; ++pass) {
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
      const bool moves = std::abs(step) >= 1e-3F;
      if (moves) example.alpha += step;
      // A row that is well clear of the margin seldom comes back.
      if (example.alpha > 0 || gradient < clearance) examples_[kept++] = example;
      if (!moves) continue;
      for (entry = example.begin; entry < example.end; ++entry)
        weights[places_[entry]] += example.sign * step * values_[entry];
    }
    examples_.resize(kept);
  }
}

Array<float> fit_class_svms(const ClassIndex& index, const LeavingOut& rows, const Draws& draws, uint64_t seed,
                            const Observer& observer) {
  const Dataset& data = rows.data;
  const size_t width = draws.rivals.size() / draws.rows.size();
  std::vector<bool> is_skipped(data.size());
  for (const uint32_t row : draws.rows.first(draws.skipped)) is_skipped[row] = true;
  // The padding, and the rivals of held-out rows, go to a class past the last.
  std::vector<uint32_t> rivals(draws.rivals.size(), data.class_count);
  for (size_t entry = draws.skipped * width; entry < rivals.size(); ++entry)
    rivals[entry] = std::min(draws.rivals[entry], data.class_count);
  const ClassMembers opponents(rivals, data.class_count + 1);
  const SparseRows drawn = index.weighting.apply(select_rows(data.rows, draws.rows));
  // Only drawn rows oppose a class, so each stands for those that were not.
  const auto opponent_cost = static_cast<float>(data.size()) / static_cast<float>(draws.rows.size());

  const Sparse<ClassTerm>& terms = index.statistics.terms;
  ArrayBuilder<float> weights(terms.ids.size());
  PerThread<ClassSvm> svms([&] { return ClassSvm(data.term_count()); });
  PerThread<std::vector<float>> buffers;
  PerThread<std::vector<uint32_t>> lists;
  Progress progress(observer, "fitting class weights", data.class_count);
  parallel_for(data.class_count, 1, [&](size_t label) {
    ClassSvm& svm = svms.local();
    svm.begin(terms[label].ids);
    const uint32_t* member = rows.members[label].data();
    data.rows.for_each(rows.members[label], [&](Row row) {
      if (!is_skipped[*member++]) svm.add(index.weighting.apply(row, buffers.local()), true);
    });
    svm.close_terms();
    std::vector<uint32_t>& against = lists.local();
    against.clear();
    for (const uint32_t entry : opponents[label]) against.push_back(entry / width);
    drawn.for_each(against, [&](Row row) { svm.add(row, false, opponent_cost); });
    Random random(seed, label);
    svm.solve(weights.span().subspan(terms.offsets[label], terms[label].size()), random);
    if (label % 64 == 63) progress.advance(64);
  });
  return std::move(weights).build();
}

}  // namespace dyad
