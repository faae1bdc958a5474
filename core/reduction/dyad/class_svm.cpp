#include "core/reduction/dyad/class_svm.h"

#include <algorithm>

namespace dyad {

constexpr int passes = 8;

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
    for (Example& example : examples_) {
      float score = -1;
      for (uint32_t entry = example.begin; entry < example.end; ++entry)
        score += weights[places_[entry]] * values_[entry];
      const float gradient = example.sign * score - 1 + example.softness * example.alpha;
      const float step = std::max(-example.alpha, -gradient / example.curvature);
      if (step == 0) continue;
      example.alpha += step;
      for (uint32_t entry = example.begin; entry < example.end; ++entry)
        weights[places_[entry]] += example.sign * step * values_[entry];
    }
  }
}

}  // namespace dyad
