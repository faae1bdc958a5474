#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "core/model/judged_sets.h"
#include "core/reduction/dyad/evidence/sets/companions.h"
#include "core/reduction/dyad/tuning.h"
#include "tests/support/corpora.h"
#include "tests/support/evidence.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

/// Each row gets up to `most` further labels.
Dataset random_sets(Random& random, uint32_t rows, uint32_t terms, uint32_t classes, size_t most = 3) {
  const Dataset single = random_dataset(random, rows, terms, classes);
  LabelSetsBuilder builder;
  for (const uint32_t label : single.labels) {
    std::set<uint32_t> set = {label};
    for (size_t left = random.below(most + 1); left > 0; --left) set.insert(random.below(classes));
    builder.add(std::vector(set.begin(), set.end()));
  }
  return Batch{single.rows, std::move(builder).build()}.dataset(classes, /*keeps_sets=*/true);
}

Dataset without_row(const Dataset& data, uint32_t row) {
  std::vector<uint32_t> others(data.size());
  std::iota(others.begin(), others.end(), 0);
  std::erase(others, row);
  return Batch::of(data).select(others).dataset(data.class_count, /*keeps_sets=*/true);
}

TEST(SetEvidence, EveryKernelGivesItsPlainDefinitions) {
  Random random(3);
  for (const size_t vector_size : {0, 0, 5}) {
    const Dataset data = random_sets(random, 40, 30, 6);
    Batch batch = with_texts(data);
    std::vector<float> values(data.size() * vector_size);
    for (float& value : values) value = static_cast<float>(random.uniform());
    batch.vectors = {std::move(values), vector_size};
    const DyadParts parts = parts_of(data, Weighting::fit(Weighting::Kind::log_tfidf, data.rows), batch);
    ShortlistMaker maker(parts);
    for (uint32_t row = 0; row < 3; ++row) {
      const LeavingOut rows{data, ClassMembers(data), row == 0 ? std::optional(1) : std::nullopt};
      const Shortlist& list = row == 2 ? maker.find(batch[row], 4) : maker.find_left_out(batch[row], 4, rows, row);
      EXPECT_EQ(difference(features_by_class(parts, list), by_definition(parts, list), 3e-4), "");
    }
  }
}

TEST(SetEvidence, ARowIsLeftOutOfAllItsClassesAsIfItWereNeverSeen) {
  Random random(4);
  const Dataset data = random_sets(random, 120, 20, 12);
  const DyadParts parts = parts_of(data);
  const LeavingOut rows{data};
  ShortlistMaker maker(parts);
  size_t compared = 0;
  for (uint32_t row = 0; row < 30; ++row) {
    if (rows.next_twin[row] != row) continue;
    const DyadParts rebuilt = parts_of(without_row(data, row), parts.index.weighting);
    FeatureTable expected = features_by_class(rebuilt, ShortlistMaker(rebuilt).find({data.rows[row]}, 12));
    // The topic space is learned without labels, and keeps the row.
    for (auto& [label, features] : expected) {
      std::erase_if(features, [](const auto& each) {
        return each.first.find("topic") != std::string::npos || each.first.ends_with("affinity");
      });
    }
    ASSERT_EQ(
        difference(features_by_class(parts, maker.find_left_out({data.rows[row]}, 12, rows, row)), expected, 2e-3), "")
        << "row " << row;
    compared += data.labels_of(row).size() > 1 ? 1 : 0;
  }
  EXPECT_GT(compared, 10U);
}

TEST(SetEvidence, CompanionsAreTheSharedRowsLessThoseOfTheFirstWithoutRoom) {
  Random random(5);
  const uint32_t classes = tuning.sets.most_companions + 40;
  for (const size_t most : {3, 60}) {
    const Dataset data = random_sets(random, 400, 10, classes, most);
    const SparseRows shared = Companions::learn(data).shared;
    std::vector<float> counts(classes);
    for (size_t row = 0; row < data.size(); ++row) {
      for (const uint32_t label : data.labels_of(row)) counts[label] += has_label(data.labels_of(row), 0) ? 1 : 0;
    }
    counts[0] = 0;
    std::vector<float> sorted = counts;
    std::ranges::sort(sorted, std::greater());
    const float cut = sorted[tuning.sets.most_companions];
    EXPECT_EQ(cut > 0, most == 60);
    for (float& count : counts) count = std::max(count - cut, 0.0F);
    std::vector<float> found(classes);
    for (size_t entry = 0; entry < shared[0].size(); ++entry) found[shared[0].ids[entry]] = shared[0].values[entry];
    EXPECT_EQ(found, counts);
  }
}

double plain_f1(std::span<const RankedSet> rows, double threshold, bool is_macro) {
  std::map<uint32_t, std::pair<double, double>> right_and_all;
  const size_t fewest = std::ranges::any_of(rows, [](const RankedSet& row) { return row.truths.empty(); }) ? 0 : 1;
  for (const RankedSet& row : rows) {
    for (const uint32_t truth : row.truths) ++right_and_all[is_macro ? truth : 0].second;
    for (size_t place = 0; place < row.ranking.size() && (place < fewest || row.ranking[place].score >= threshold);
         ++place) {
      auto& [right, all] = right_and_all[is_macro ? row.ranking[place].label : 0];
      right += has_label(row.truths, row.ranking[place].label) ? 1 : 0;
      ++all;
    }
  }
  double sum = 0;
  for (const auto& [label, counts] : right_and_all) sum += 2 * counts.first / counts.second;
  return sum / static_cast<double>(right_and_all.size());
}

TEST(JudgedSets, NoThresholdGivesABetterF1) {
  for_all([](Random& random, uint32_t size) {
    constexpr uint32_t classes = 8;
    constexpr int steps = 20;
    std::vector<RankedSet> rows(60 + size);
    const bool may_be_empty = random.below(2) == 0;
    for (RankedSet& row : rows) {
      for (uint32_t label = 0; label < classes; ++label) {
        const float chance = static_cast<float>(1 + random.below(1 + random.below(steps - 1))) / steps;
        row.ranking.push_back({label, chance});
        if (random.uniform() < chance) row.truths.push_back(label);
      }
      if (row.truths.empty() && !may_be_empty) row.truths.push_back(0);
      sort_by_score(row.ranking);
    }
    const bool is_macro = random.below(2) == 0;
    const JudgedSets::Best best = JudgedSets::of(rows, classes, is_macro).best;
    EXPECT_NEAR(best.f1, plain_f1(rows, best.threshold, is_macro), 1e-9);
    for (int step = 0; step < steps; ++step) EXPECT_LE(plain_f1(rows, (step + 0.5) / steps, is_macro), best.f1 + 1e-9);
    return !::testing::Test::HasFailure();
  });
}

}  // namespace
}  // namespace dyad::testing
