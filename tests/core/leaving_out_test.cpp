#include <gtest/gtest.h>

#include <numeric>

#include "core/reduction/dyad/list_features.h"
#include "core/reduction/joint_features.h"
#include "tests/support/corpora.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

using FeatureTable = std::map<uint32_t, std::vector<float>>;

DyadParts parts_of(const Dataset& data) {
  const Weighting weighting = Weighting::fit(Weighting::Kind::log_tfidf, data.rows);
  return {shortlist_index(weighting, ClassStatistics::collect(data, weighting), 0),
          Topics::learn(data, weighting, ClassMembers(data), 1)};
}

FeatureTable features_by_class(const DyadParts& parts, const Shortlist& list) {
  ListFeatureMaker maker(parts.topics);
  const std::span<const float> features = maker.features_of(list);
  FeatureTable table;
  for (size_t place = 0; place < list.candidates.size(); ++place) {
    const auto own = features.subspan(place * list_feature_count, list_feature_count);
    table[list.candidates[place].label].assign(own.begin(), own.end());
  }
  return table;
}

/// What a model that never saw the row finds for it. The term weights, the topic space and K are frozen.
FeatureTable from_a_rebuilt_index(const Dataset& data, const DyadParts& whole, uint32_t row, size_t count) {
  std::vector<uint32_t> others(data.size());
  std::iota(others.begin(), others.end(), 0);
  others.erase(others.begin() + row);
  std::vector<uint32_t> labels = data.labels.to_vector();
  labels.erase(labels.begin() + row);
  const Dataset rest{select_rows(data.rows, others), std::move(labels), data.class_count};
  const Weighting& weighting = whole.index.weighting;
  DyadParts parts{shortlist_index(weighting, ClassStatistics::collect(rest, weighting), 0), whole.topics};
  parts.topics.of_class = whole.topics.sum_classes(rest, weighting, ClassMembers(rest));
  SparseBuilder<float> known;
  for (size_t entry = 0; entry < data.rows[row].size(); ++entry) {
    const uint32_t term = data.rows[row].ids[entry];
    if (parts.index.statistics.of_term[term].documents > 0) known.add(term, data.rows[row].values[entry]);
  }
  return features_by_class(parts, ShortlistMaker(parts).find({known.ids, known.values}, count));
}

void expect_close(const FeatureTable& found, const FeatureTable& expected) {
  ASSERT_EQ(found.size(), expected.size());
  for (const auto& [label, features] : expected) {
    ASSERT_TRUE(found.contains(label));
    for (size_t at = 0; at < features.size(); ++at)
      ASSERT_NEAR(found.at(label)[at], features[at], 2e-3 * (1 + std::abs(features[at]))) << "feature " << at;
  }
}

TEST(LeavingOut, EqualsAnIndexRebuiltWithoutTheRow) {
  Random random(5);
  size_t with_own_class = 0;
  for (const size_t count : {4, 40}) {
    const Dataset data = random_dataset(random, 120, 150, 36);
    const DyadParts parts = parts_of(data);
    const LeavingOut rows{data, ClassMembers(data)};
    ShortlistMaker maker(parts);
    for (uint32_t row = 0; row < data.size(); ++row) {
      const FeatureTable found = features_by_class(parts, maker.find_left_out(rows, row, count));
      ASSERT_NO_FATAL_FAILURE(expect_close(found, from_a_rebuilt_index(data, parts, row, count))) << "row " << row;
      with_own_class += found.count(data.labels[row]);
    }
  }
  EXPECT_GT(with_own_class, 30U);
}

TEST(LeavingOut, EqualSizesBetrayTheClassAndALongTailDoesNot) {
  std::vector<uint32_t> equal, tailed;
  for (uint32_t label = 0; label < 500; ++label) {
    equal.insert(equal.end(), 5, label);
    tailed.insert(tailed.end(), 1 + 500 / (label + 10), label);
  }
  EXPECT_TRUE(sizes_betray_the_class(ClassMembers(equal, 500)));
  EXPECT_FALSE(sizes_betray_the_class(ClassMembers(tailed, 500)));
}

TEST(ListFeatures, BeginWithThoseOfDsAndAgreeOnEveryInstructionSet) {
  Random random(6);
  const Dataset data = random_dataset(random, 200, 60, 40);
  const DyadParts parts = parts_of(data);
  JointFeatureMaker ds(parts.index, FeatureSet::paper);
  for (uint32_t row = 0; row < 20; ++row) {
    const auto find = [&] { return features_by_class(parts, ShortlistMaker(parts).find(data.rows[row], 35)); };
    const FeatureTable found = find();
    ds.set_document(data.rows[row]);
    for (const auto& [label, features] : found) {
      const JointFeatures expected = ds.against(label);
      for (size_t at = 0; at < expected.size(); ++at) EXPECT_NEAR(features[at], expected[at], 1e-4) << at;
    }
    on_every_instruction_set([&] { expect_close(find(), found); });
  }
}

}  // namespace
}  // namespace dyad::testing
