#include <gtest/gtest.h>

#include <cmath>

#include "baselines/lp_svm/class_vectors.h"
#include "baselines/lp_svm/solver.h"
#include "experiments/json.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

using Table = std::vector<std::vector<double>>;

Table dense(const SparseRows& rows) {
  Table table(rows.size(), std::vector<double>(rows.columns));
  for (size_t index = 0; index < rows.size(); ++index) {
    for (size_t entry = 0; entry < rows[index].size(); ++entry)
      table[index][rows[index].ids[entry]] = rows[index].values[entry];
  }
  return table;
}

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double plain_primal(const Dataset& data, const Table& weights, double p, double cost) {
  double norms = 0;
  for (const auto& vector : weights) norms += std::pow(dot(vector, vector), p / 2);
  double objective = std::pow(norms, 2 / p) / 2;
  const Table rows = dense(data.rows);
  for (size_t row = 0; row < rows.size(); ++row) {
    double loss = 0;
    for (size_t label = 0; label < weights.size(); ++label) {
      if (label == data.labels[row]) continue;
      loss = std::max(loss, 1 + dot(weights[label], rows[row]) - dot(weights[data.labels[row]], rows[row]));
    }
    objective += cost * loss;
  }
  return objective;
}

TEST(LpSvm, ReachesEveryOptimumOfAConicSolver) {
  const Dataset data = read_text(read_file(source_file("tests/reference/lp-train.svm"))).corpus.data;
  const auto expected = parse_tsv(read_file(source_file("tests/reference/lp-expected.tsv")));
  ASSERT_EQ(expected.size(), 9U);
  for (const auto& row : std::span(expected).subspan(1)) {
    SCOPED_TRACE("p = " + row[0] + ", C = " + row[1]);
    const double optimum = std::stod(row[2]);
    EXPECT_NEAR(lp::solve(data, {std::stod(row[0]), std::stod(row[1])}).objectives.primal, optimum, 1e-3 * optimum);

    const lp::Solution exact = lp::solve(data, {std::stod(row[0]), std::stod(row[1]), 1e-6, 100'000});
    EXPECT_TRUE(exact.converged);
    EXPECT_NEAR(exact.objectives.primal, optimum, 1e-4);
    const Table weights = dense(transpose(exact.weights));
    for (size_t label = 0; label < 5; ++label) {
      EXPECT_NEAR(std::sqrt(dot(weights[label], weights[label])), std::stod(row[3 + label]), 1e-3);
    }
  }
}

TEST(LpSvm, TheDualNeverExceedsThePrimalOfAnyRun) {
  for_all([](Random& random, uint32_t size) {
    const auto classes = static_cast<uint32_t>(1 + random.below(size + 1));
    const Dataset data = random_dataset(random, classes + size, 1 + random.below(40), classes);
    lp::Parameters parameters{1 + static_cast<double>(random.below(5)) / 4, std::pow(10, 3 * random.uniform() - 2)};
    double highest_dual = 0;
    double lowest_primal = INFINITY;
    for (const size_t rounds : {1, 3, 20}) {
      parameters.max_rounds = rounds;
      const lp::Solution solution = lp::solve(data, parameters);
      const double primal = plain_primal(data, dense(transpose(solution.weights)), parameters.p, parameters.cost);
      if (!(std::abs(primal - solution.objectives.primal) <= 1e-4 * primal)) return false;
      highest_dual = std::max(highest_dual, solution.objectives.dual);
      lowest_primal = std::min(lowest_primal, primal);
    }
    return highest_dual <= lowest_primal * (1 + 1e-5);
  });
}

TEST(LpSvm, EveryLayoutEqualsAPlainMatrix) {
  for_all([](Random& random, uint32_t size) {
    const SparseRows rows = random_dataset(random, 10, 20, 1).rows;
    const Table plain_rows = dense(rows);
    const auto layout = random.below(3);
    const auto classes = static_cast<uint32_t>(1 + random.below(layout == 0 ? lp::narrow_classes : 300));
    const auto vectors =
        std::array{lp::make_narrow_vectors, lp::make_sparse_vectors, lp::make_dense_vectors}[layout](rows, classes);
    Table expected(classes, std::vector<double>(20));
    bool equal = true;
    for (uint32_t turn = 0; turn < 5 * size; ++turn) {
      const auto row = static_cast<uint32_t>(random.below(10));
      const auto label = static_cast<uint32_t>(random.below(classes));
      const float step = static_cast<float>(random.below(5)) - 2;
      vectors->add(row, {&label, 1}, {&step, 1});
      for (size_t term = 0; term < 20; ++term) expected[label][term] += step * plain_rows[row][term];
      float product = 0;
      vectors->multiply(row, {&label, 1}, {&product, 1});
      vectors->multiply_all({&row, 1},
                            [&](size_t /*place*/, std::span<float> all) { equal = equal && all[label] == product; });
      equal = equal && product == dot(expected[label], plain_rows[row]);
    }
    equal = equal && vectors->squared_lengths()[0] == dot(expected[0], expected[0]);
    return equal && dense(transpose(vectors->take_scaled(std::vector<double>(classes, 1)))) == expected;
  });
}

TEST(LpSvm, AtPTwoAgreesWithLiblinear) {
  const std::string train = topic_rows(70, 8, 1, 0.6);
  const Classifier ours = train_on(train, "lp-svm", {{"p", "2"}, {"tolerance", "1e-6"}});
  const Classifier theirs = train_on(train, "crammer-singer", {{"tolerance", "1e-6"}});
  const double objective = std::get<double>(fact_of(theirs, "objective"));
  EXPECT_NEAR(std::get<double>(fact_of(ours, "objective")), objective, 1e-5 * objective);
  EXPECT_EQ(answers_for(ours, topic_rows(70, 2, 2, 0.3)), answers_for(theirs, topic_rows(70, 2, 2, 0.3)));
}

TEST(LpSvm, AtItsCapItWarnsAndStillWritesTheModel) {
  const Folder folder;
  const Output trained = folder.run("dyad train -o model --method lp-svm --set max_rounds=1 " +
                                    source_file("tests/reference/lp-train.svm"));
  EXPECT_HAS(trained.err, "warning: lp-svm stopped at its iteration cap");
  EXPECT_HAS(trained.err, "not counts, so they are left as they are");
  const Json info = Json::parse(folder.output_of("dyad info model --json"));
  EXPECT_EQ(info["converged"], false);
  EXPECT_EQ(info["rounds"], 1);
  EXPECT_GT(info["duality_gap"], 1e-3);
  EXPECT_GT(info["objective"], 21.788802);
  EXPECT_EQ(info["beta"].size(), 5U);
}

}  // namespace
}  // namespace dyad::testing
