#include "core/evaluation/bounds.h"

#include <gtest/gtest.h>

#include <numbers>

#include "experiments/json.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

// The expected values were worked out apart from this code, from the papers' formulas.
TEST(Bounds, EqualReferenceValues) {
  EXPECT_NEAR(rademacher_bound(1000, 10), 0.6696369277, 1e-9);
  EXPECT_EQ(rademacher_bound(20, 10), 1);
  EXPECT_NEAR(full_reduction_bound(0.1, 0.2, 5000, 0.05).total(), 0.3406598348, 1e-9);
  const std::vector<uint32_t> rows = {600, 300, 100}, drawn = {200, 200, 100};
  const std::vector<Bound> bounds = double_sampling_bounds({rows, drawn, 2, 0.1, 0.2}, 0.05);
  EXPECT_NEAR(bounds[0].total(), 0.7688657845, 1e-9);
  EXPECT_NEAR(bounds[1].total(), 0.9213092701, 1e-9);
  EXPECT_NEAR(gaussian_complexity_bound(2, 100, 400, 400), 8 * 10 * 20 / 400.0, 1e-9);
  EXPECT_NEAR(gaussian_complexity_bound(1, 100, 400, 400), 2.0835395044, 1e-9);
}

TEST(Bounds, TheEstimateOfOneRowIsAKnownExpectation) {
  // With one unit row the norms are |g|, and the length of two of them has the mean of Rayleigh's distribution.
  const std::vector<double> norms = draw_gaussian_norms(read_text("a 1:1").corpus.data.rows, 50'000, 1);
  EXPECT_NEAR(estimate_gaussian_complexity(2, 2, 1, norms, Random(1)), std::sqrt(std::numbers::pi / 2), 0.02);
  EXPECT_NEAR(estimate_gaussian_complexity(1, 2, 1, norms, Random(1)), 2 / std::sqrt(std::numbers::pi), 0.02);
}

TEST(Bounds, TheEstimateStaysBelowTheBound) {
  Random random(2);
  const SparseRows rows = random_dataset(random, 200, 50, 1).rows;
  const std::vector<double> norms = draw_gaussian_norms(rows, 500, 1);
  for (const double p : {1.0, 1.01, 1.3, 2.0}) {
    for (const size_t classes : {2, 30, 5000}) {
      const double bound =
          gaussian_complexity_bound(p, static_cast<double>(classes), 200, squared_length({{}, rows.values.span()}));
      const double estimate = estimate_gaussian_complexity(p, classes, 200, norms, random);
      EXPECT_TRUE(estimate < bound && estimate > bound / 100) << p << " " << classes;
    }
  }
}

TEST(Bounds, TheCommandMeasuresTheLossAndSaysWhenItPromisesNothing) {
  const Folder folder;
  folder.write("train", topic_rows(20, 10, 1, 0.7));
  folder.write("test", topic_rows(20, 10, 2, 0.7));
  EXPECT_HAS(folder.output_of("dyad train train -o ds --method ds && dyad bound ds train test"), "promises nothing");
  const Json found = Json::parse(folder.output_of("dyad bound ds train test --json"));
  EXPECT_EQ(found["bounds"].size(), 3U);
  EXPECT_NEAR(found["test_ranking_loss"].get<double>(),
              Json::parse(folder.output_of("dyad test ds test --ranking-loss --json"))["ranking_loss"].get<double>(),
              0.01);
  folder.write("other", topic_rows(20, 9, 1));
  EXPECT_HAS(folder.run("dyad bound ds other test").err, "not the rows that the model was trained on");
}

TEST(Bounds, TheRadiusIsThatOfTheModel) {
  const Folder folder;
  // Each class's weights are 1/2 and -1/2, so at p = 2 the radius is 1.
  folder.write("train", "a 1:1\nb 2:1\n");
  const Json found = Json::parse(
      folder.output_of("dyad train train -o lp --method lp-svm --set p=2 && dyad bound lp train --json --plot k.svg"));
  EXPECT_NEAR(found["radius"].get<double>(), 1, 1e-3);
  EXPECT_LT(found["estimate"], found["bound"]);
  EXPECT_HAS(folder.read("k.svg"), "p = 1.5, estimate");
}

}  // namespace
}  // namespace dyad::testing
