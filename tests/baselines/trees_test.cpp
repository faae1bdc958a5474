#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "baselines/fastxml/pfastrexml.h"
#include "baselines/fastxml/separator.h"
#include "core/linear/liblinear.h"
#include "tests/support/corpora.h"

namespace dyad::testing {
namespace {

TEST(FastXml, ItsSeparatorReachesLiblinearsObjective) {
  const Dataset data = read_text(topic_rows(2, 150, 1, 0.7)).corpus.data;
  const SparseRows rows = Weighting::fit(Weighting::Kind::log_tfidf, data.rows).apply(data.rows);
  std::vector<uint32_t> members(data.size());
  std::iota(members.begin(), members.end(), 0);
  std::vector<float> sides;
  for (const uint32_t label : data.labels) sides.push_back(label == 0 ? 1 : -1);
  // With equal sides, each row costs 2 C.
  const auto objective = [&](std::span<const double> weights) {
    double sum = 0;
    for (const double weight : weights) sum += std::abs(weight);
    for (size_t row = 0; row < rows.size(); ++row) {
      double score = weights.back();
      for (size_t entry = 0; entry < rows[row].size(); ++entry)
        score += weights[rows[row].ids[entry]] * rows[row].values[entry];
      sum += 2 * std::log1p(std::exp(-sides[row] * score));
    }
    return sum;
  };
  fastxml::SeparatorFitter fitter(rows, 1);
  Random random(1);
  fitter.fit(members, sides, random);
  SparseBuilder<float> sparse;
  std::vector<double> ours(rows.columns + 1);
  ours.back() = fitter.add_weights(sparse);
  for (size_t entry = 0; entry < sparse.ids.size(); ++entry) ours[sparse.ids[entry]] = sparse.values[entry];
  const auto theirs =
      liblinear::Problem(rows, 1).solve_binary(std::vector<double>(sides.begin(), sides.end()), {6, 2, 1e-6, 1});
  EXPECT_NEAR(objective(ours) / objective(theirs.weights), 1, 0.01);
  EXPECT_LT(objective(ours), 0.9 * objective(std::vector<double>(ours.size())));
}

TEST(FastXml, ALeafGivesTheSharesOfItsClasses) {
  const Classifier classifier = train_on("a\tx\na\ty\na\tz\nb\tx\n", "fastxml");
  const Predictions predictions = classifier.predict(rows_for(classifier, "x"), 2);
  EXPECT_FLOAT_EQ(predictions[0][0].score, 0.75);
  EXPECT_FLOAT_EQ(predictions[0][1].score, 0.25);
}

TEST(PfastreXml, ScoresFollowThePapersFormulas) {
  EXPECT_NEAR(inverse_propensity(1, 1000, 0.55, 1.5), std::log(1000), 1e-12);
  EXPECT_NEAR(inverse_propensity(8.5, 1000, 0.5, 1.5), 1 + (std::log(1000) - 1) / 2, 1e-12);
  // One leaf, in which the class has a quarter of the rows, and a row that is the class's centroid.
  const Classifier classifier = train_on("a\tx\na\ty\na\tz\nb\tw\n", "pfastrexml");
  EXPECT_NEAR(classifier.predict(rows_for(classifier, "w"), 1)[0][0].score,
              0.8 * std::log(std::log(4.0) / 4) + 0.2 * std::log(0.5), 1e-4);
}

TEST(PdSparse, WithoutItsL1PenaltyItIsCrammerSinger) {
  const std::string train = topic_rows(6, 15, 1, 0.6);
  const Classifier ours = train_on(train, "pd-sparse", {{"lambda", "0"}, {"max_passes", "300"}});
  const Classifier theirs = train_on(train, "crammer-singer", {{"tolerance", "0.0001"}});
  for (uint32_t term = 0; term < ours.schema.vocabulary.size(); ++term) {
    for (uint32_t label = 0; label < 6; ++label)
      EXPECT_NEAR(ours.model->term_weights()->weight(term, label), theirs.model->term_weights()->weight(term, label),
                  0.01);
  }
}

TEST(PdSparse, ReachesAnOptimumWorkedOutByHand) {
  // Each row has its own term, so w = ±max(0, α - λ) with α = min(C, 1/2 + λ).
  for (const auto& [cost, weight] : {std::pair("1", 0.5), std::pair("0.3", 0.2), std::pair("0.05", 0.0)}) {
    EXPECT_NEAR(train_on("a 1:1\nb 2:1\n", "pd-sparse", {{"C", cost}}).model->term_weights()->weight(0, 0), weight,
                1e-4);
  }
}

TEST(PdSparse, StopsEarlyOnHeldOutRows) {
  const std::string train = topic_rows(50, 30, 1, 0.5);
  EXPECT_LT(std::get<int64_t>(fact_of(train_on(train, "pd-sparse"), "passes_taken")), 20);
  EXPECT_EQ(std::get<int64_t>(fact_of(train_on(train, "pd-sparse", {{"patience", "0"}}), "passes_taken")), 50);
}

}  // namespace
}  // namespace dyad::testing
