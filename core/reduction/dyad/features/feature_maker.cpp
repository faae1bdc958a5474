#include "core/reduction/dyad/features/feature_maker.h"

#include <algorithm>
#include <map>

namespace dyad {
namespace {

/// The widest SIMD vector, in floats.
constexpr size_t input_step = 16;

std::function<void(const KernelJob&)> kernel_of(const FeatureGroup& group) {
  if (group.kernel) return group.kernel;
  return [&group](const KernelJob& job) {
    for (size_t feature = 0; feature < group.features.size(); ++feature) {
      float* row = job.features + feature * job.list.width;
      for (size_t place = 0; place < job.list.candidates.size(); ++place)
        row[place] = static_cast<float>(group.features[feature].plain({job.list, place, job.learned}));
    }
  };
}

}  // namespace

FeatureMaker::FeatureMaker(std::span<const Evidence> evidence, const std::vector<std::string>& names) {
  const auto is_wanted = [&](const Feature& feature) { return std::ranges::find(names, feature.name) != names.end(); };
  std::map<std::string_view, size_t> row_of;
  for (const auto& [kind, learned] : evidence) {
    for (const FeatureGroup& group : kind->groups) {
      if (std::ranges::none_of(group.features, is_wanted)) continue;
      steps_.push_back({learned.get(), kernel_of(group), row_count_});
      for (const Feature& feature : group.features) row_of[feature.name] = row_count_++;
    }
  }
  for (const std::string& name : names) rows_.push_back(row_of.at(name));
}

size_t FeatureMaker::inputs_for(size_t features) { return round_up(features + 1, input_step); }

std::span<float> FeatureMaker::features_of(const Shortlist& list) {
  const size_t count = list.candidates.size();
  const size_t inputs = inputs_for(rows_.size());
  by_candidate_.resize(count * inputs);
  if (count == 0) return by_candidate_;
  columns_.describe(list);
  by_feature_.resize(row_count_ * list.width);
  for (const Step& step : steps_) step.kernel({list, columns_, step.learned, &by_feature_[step.first * list.width]});

  for (size_t input = 0; input < rows_.size(); ++input) {
    const float* values = &by_feature_[rows_[input] * list.width];
    float* column = &by_candidate_[input];
#pragma GCC unroll 8
    for (size_t place = 0; place < count; ++place) column[place * inputs] = values[place];
  }
  for (size_t place = 0; place < count; ++place) {
    const std::span<float> row = std::span(by_candidate_).subspan(place * inputs, inputs);
    std::ranges::fill(row.subspan(rows_.size()), 0);
    row.back() = 1;
  }
  return by_candidate_;
}

}  // namespace dyad
