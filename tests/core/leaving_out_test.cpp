#include <gtest/gtest.h>

#include <numeric>

#include "core/reduction/dyad/evidence/topics/topic_space.h"
#include "tests/support/corpora.h"
#include "tests/support/evidence.h"

namespace dyad::testing {
namespace {

/// The topic space is learned without labels, so a row is taken only out of its class's sum.
void keep_topic_space(const DyadParts& whole, const Dataset& rest, DyadParts& parts) {
  for (size_t kind = 0; kind < whole.evidence.size(); ++kind) {
    const auto* space = dynamic_cast<const TopicSpace*>(whole.evidence[kind].learned.get());
    if (space == nullptr) continue;
    const auto kept = std::make_shared<TopicSpace>(*space);
    kept->of_class = {space->sum_classes(rest, whole.index.weighting, ClassMembers(rest)), false};
    parts.evidence[kind].learned = kept;
  }
}

/// What a model that never saw the row or its twins finds for it. The term weights and K are frozen.
FeatureTable from_a_rebuilt_index(const Batch& batch, const DyadParts& whole, uint32_t row, size_t count) {
  std::vector<uint32_t> others(batch.size());
  std::iota(others.begin(), others.end(), 0);
  std::erase_if(others, [&](uint32_t other) {
    return std::ranges::equal(batch.terms[other].ids, batch.terms[row].ids) &&
           std::ranges::equal(batch.terms[other].values, batch.terms[row].values);
  });
  const Dataset rest = batch.select(others).flattened(whole.index.class_count());
  DyadParts parts = parts_of(rest, whole.index.weighting);
  keep_topic_space(whole, rest, parts);
  Document document = batch[row];
  SparseBuilder<float> known;
  for (size_t entry = 0; entry < document.terms.size(); ++entry) {
    const uint32_t term = document.terms.ids[entry];
    if (parts.index.statistics.of_term[term].documents > 0) known.add(term, document.terms.values[entry]);
  }
  document.terms = {known.ids, known.values};
  return features_by_class(parts, ShortlistMaker(parts).find(document, count));
}

/// Every tenth row is there again, in the next class.
Dataset with_twins(const Dataset& data) {
  SparseBuilder<float> rows;
  rows.add_rows(data.rows);
  std::vector<uint32_t> labels = data.labels.to_vector();
  for (size_t row = 0; row < data.size(); row += 10) {
    rows.add_row(data.rows[row]);
    labels.push_back((labels[row] + 1) % data.class_count);
  }
  return {std::move(rows).build(data.term_count()), std::move(labels), data.class_count};
}

TEST(LeavingOut, EverySourceAndFeatureEqualsAModelRebuiltWithoutTheRow) {
  Random random(5);
  size_t with_own_class = 0;
  for (const size_t count : {4, 40}) {
    const Dataset data = with_twins(random_dataset(random, 120, 150, 36));
    const Batch batch = with_texts(data);
    const DyadParts parts = parts_of(data);
    const LeavingOut rows{data, ClassMembers(data)};
    ShortlistMaker maker(parts);
    for (uint32_t row = 0; row < data.size(); ++row) {
      const FeatureTable found = features_by_class(parts, maker.find_left_out(batch[row], count, rows, row));
      ASSERT_EQ(difference(found, from_a_rebuilt_index(batch, parts, row, count), 2e-3), "") << "row " << row;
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

}  // namespace
}  // namespace dyad::testing
