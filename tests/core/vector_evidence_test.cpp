#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "core/reduction/dyad/evidence/vectors/local_ridge.h"
#include "core/reduction/dyad/evidence/vectors/vector_query.h"
#include "core/reduction/dyad/tuning.h"
#include "tests/support/corpora.h"
#include "tests/support/evidence.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

/// Each class has a direction, and the rows vary far more along the first values than along the last.
DenseRows vectors_for(const Dataset& data, size_t size, Random& random) {
  std::vector<float> values;
  for (const uint32_t label : data.labels) {
    Random of_class(7, label);
    for (size_t at = 0; at < size; ++at)
      values.push_back(static_cast<float>(of_class.uniform() + (random.uniform() - 0.5) * (at < size / 4 ? 4 : 1)));
  }
  return {std::move(values), size};
}

struct Trained {
  Dataset data;
  Batch batch = with_texts(data);
  DyadParts parts;

  Trained(Dataset rows, const DenseRows& vectors) : data(std::move(rows)) {
    batch.vectors = vectors;
    parts = parts_of(data, Weighting::fit(Weighting::Kind::log_tfidf, data.rows), batch);
  }

  const VectorStore& store() const { return *learned_among<VectorStore>(parts.evidence); }
};

Trained trained_on(uint32_t rows, uint32_t classes, size_t size, Random& random) {
  const Dataset data = random_dataset(random, rows, 50, classes);
  return {data, vectors_for(data, size, random)};
}

TEST(Whitening, MakesTheClassesVaryAlikeInEveryDirection) {
  Random random(1);
  const Dataset data = random_dataset(random, 3000, 50, 10);
  const Batch batch{.terms = data.rows, .labels = {data.labels}, .vectors = vectors_for(data, 8, random)};
  const Whitening whitening = Whitening::fit(batch, data.class_count);
  const auto spread = [&](size_t value, bool whitens) {
    std::vector<double> sums(data.class_count);
    double squares = 0;
    for (size_t row = 0; row < data.size(); ++row) {
      std::vector<float> vector(8);
      whitening.centre(batch.vectors[row], vector);
      if (whitens) whitening.whiten(vector);
      sums[data.labels[row]] += vector[value];
      squares += vector[value] * vector[value];
    }
    for (size_t label = 0; label < sums.size(); ++label)
      squares -= sums[label] * sums[label] / data.class_sizes()[label];
    return squares / static_cast<double>(data.size() - data.class_count);
  };
  double mean = 0;
  for (size_t value = 0; value < 8; ++value) mean += spread(value, false) / 8;
  EXPECT_GT(spread(0, false), 5 * spread(7, false));
  // The values are nearly independent, so each is divided by the root of its own variance and the shrinkage.
  for (const size_t value : {0, 7})
    EXPECT_NEAR(spread(value, true), spread(value, false) / (spread(value, false) + 0.3 * mean), 0.04);
}

TEST(VectorEvidence, EveryKernelGivesItsPlainDefinitions) {
  Random random(2);
  for (const size_t size : {1, 5, 70}) {
    const Trained trained = trained_on(60, 6, size, random);
    ShortlistMaker maker(trained.parts);
    for (uint32_t row = 0; row < 2; ++row) {
      const LeavingOut rows{trained.data, ClassMembers(trained.data), row == 0 ? std::optional(1) : std::nullopt};
      const Shortlist& list = maker.find_left_out(trained.batch[row], 4, rows, row);
      const FeatureTable expected = by_definition(trained.parts, list);
      on_every_instruction_set(
          [&] { EXPECT_EQ(difference(features_by_class(trained.parts, list), expected, 2e-4), ""); });
    }
  }
}

// With more values than rows, the whitening fits each row closely, and a lesson that ignored this would be far easier
// than any new row. The mean and the shrinkage are not corrected, hence the tolerance.
TEST(VectorEvidence, ALeftOutRowIsJudgedAsByAModelThatNeverSawIt) {
  Random random(3);
  const Trained whole = trained_on(200, 8, 256, random);
  const LeavingOut rows{whole.data};
  ShortlistMaker maker(whole.parts);
  for (uint32_t row = 0; row < 200; row += 40) {
    std::vector<uint32_t> others(200);
    std::iota(others.begin(), others.end(), 0);
    std::erase(others, row);
    const Batch kept = whole.batch.select(others);
    const Trained rest(kept.flattened(8), kept.vectors);
    const FeatureTable found = features_by_class(whole.parts, maker.find_left_out(whole.batch[row], 8, rows, row));
    const FeatureTable expected = features_by_class(rest.parts, ShortlistMaker(rest.parts).find(whole.batch[row], 8));
    ASSERT_EQ(found.size(), expected.size());
    for (const auto& [label, features] : expected) {
      for (const char* name : {"meaning_cosine", "meaning_nearest_row", "meaning_nearest_three", "meaning_mean_row"})
        EXPECT_NEAR(found.at(label).at(name), features.at(name), 0.012) << name << " of " << label;
      EXPECT_NEAR(found.at(label).at("meaning_ridge"), features.at("meaning_ridge"), 0.04);
      EXPECT_NEAR(found.at(label).at("meaning_estimate"), features.at("meaning_estimate"), 0.04);
    }
  }
}

TEST(VectorEvidence, TheSearchBySignsFindsTheNearestRowsAndClasses) {
  Random random(4);
  for (const size_t size : {128, 384}) {
    const Trained trained = trained_on(1500, 750, size, random);
    const VectorStore& store = trained.store();
    const DenseRows asked = vectors_for(trained.data, size, random);
    const LeftOut none;
    VectorQuery query;
    size_t same = 0;
    for (size_t row = 0; row < 30; ++row) {
      ASSERT_TRUE(query.set(store, {{}, {}, asked[row]}, none));
      std::vector<Scored> classes(store.centroids.count());
      std::vector<Scored> all(store.rows.count());
      for (uint32_t label = 0; label < classes.size(); ++label)
        classes[label] = {label, query.centroid(label, no_id).cosine};
      for (uint32_t other = 0; other < all.size(); ++other) all[other] = {other, query.cosine_with_row(other)};
      std::vector<Scored> found;
      query.add_nearest_rows(0, all.size(), 1, {}, found);
      same += found.at(0) == std::ranges::max(all, {}, &Scored::score) ? 1 : 0;
      same += query.nearest_classes(1)[0] == std::ranges::max(classes, {}, &Scored::score) ? 1 : 0;
    }
    EXPECT_GE(same, 56U) << size;
  }
}

TEST(LocalRidge, SolvesItsEquations) {
  for_all([](Random& random, uint32_t size) {
    const size_t count = 1 + size / 2;
    std::vector<std::vector<float>> rows(count, std::vector<float>(10));
    std::vector<Scored> near;
    for (std::vector<float>& row : rows) {
      // Whole steps, so that nothing is rounded.
      for (float& value : row) value = static_cast<float>(random.below(200)) - 100;
      row[0] = 127;
      near.push_back({static_cast<uint32_t>(near.size()), static_cast<float>(random.uniform())});
    }
    LocalRidge ridge;
    const std::span<const float> weights = ridge.weights(
        {count, 10, [&](size_t row, std::span<float> values) { std::ranges::copy(rows[row], values.begin()); }}, near);
    for (std::vector<float>& row : rows) scale_to_unit_length(row);
    const auto kernel = [](double cosine) { return std::exp(tuning.vectors.kernel_sharpness * (cosine - 1)); };
    for (size_t row = 0; row < count; ++row) {
      double sum = tuning.vectors.ridge * weights[row];
      for (size_t other = 0; other < count; ++other)
        sum +=
            weights[other] * kernel(std::inner_product(rows[row].begin(), rows[row].end(), rows[other].begin(), 0.0));
      if (std::abs(sum - kernel(near[row].score)) > 1e-4) return false;
    }
    return true;
  });
}

TEST(VectorEvidence, ALabelIsReadOnlyIfItHasWords) {
  EXPECT_EQ(words_of_label("card_arrival"), "card arrival");
  EXPECT_EQ(words_of_label("time_period.n.15113229"), "time period");
  EXPECT_EQ(words_of_label("Café > Tea"), "Café Tea");
  for (const char* code : {"11-1011.00", "S72.4", "GO:0001", "SKU1234", "c7", "t2/ch26"})
    EXPECT_EQ(words_of_label(code), "") << code;
}

}  // namespace
}  // namespace dyad::testing
