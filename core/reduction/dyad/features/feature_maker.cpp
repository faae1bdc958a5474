#include "core/reduction/dyad/features/feature_maker.h"

#include <algorithm>
#include <map>

#include "core/reduction/dyad/features/transpose.h"

namespace dyad {
namespace {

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
  rows_.resize(inputs_for(names.size()), row_count_);
  rows_.back() = row_count_ + 1;
}

size_t FeatureMaker::inputs_for(size_t features) { return round_up(features + 1, kernels::widest_vector); }

std::span<float> FeatureMaker::features_of(const Shortlist& list) {
  const size_t count = list.candidates.size();
  if (count == 0) return {};
  if (list.width != width_) lay_out(list.width);
  columns_.describe(list);
  for (const Step& step : steps_) step.kernel({list, columns_, step.learned, &by_feature_[step.first * width_]});
  kernels::transpose(by_feature_.data(), starts_, count, by_candidate_.data());
  return std::span(by_candidate_).first(count * rows_.size());
}

void FeatureMaker::lay_out(size_t width) {
  width_ = width;
  by_feature_.assign((row_count_ + 1) * width, 0);
  by_feature_.insert(by_feature_.end(), width, 1);
  starts_.clear();
  for (const size_t row : rows_) starts_.push_back(row * width);
  by_candidate_.resize(width * rows_.size());
}

}  // namespace dyad
