#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

double dot(Row a, Row b) {
  double sum = 0;
  for (size_t left = 0; left < a.size(); ++left) {
    for (size_t right = 0; right < b.size(); ++right)
      sum += a.ids[left] == b.ids[right] ? double{a.values[left]} * b.values[right] : 0;
  }
  return sum;
}

/// Every class's score, by comparing the query with every row.
std::vector<double> plain_scores(const Dataset& data, const SparseRows& weighted, Row query, size_t neighbours,
                                 double sharpness) {
  std::vector<std::pair<double, size_t>> nearest;
  nearest.reserve(data.size());
  for (size_t row = 0; row < data.size(); ++row)
    nearest.emplace_back(std::round(dot(query, weighted[row]) * 1e5) / 1e5, row);
  std::sort(nearest.rbegin(), nearest.rend());
  std::vector<double> scores(data.class_count);
  for (size_t rank = 0; rank < nearest.size(); ++rank) {
    const auto [cosine, row] = nearest[rank];
    double& score = scores[data.labels[row]];
    if (rank < neighbours || score == 0) score += cosine * std::pow(cosine / nearest[0].first, sharpness);
  }
  return scores;
}

TEST(Knn, ScoresAsAPlainSearchOfEveryRowDoes) {
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    const size_t neighbours = std::array{1, 4, 500}[seed % 3];
    const std::string rows = topic_rows(25, 6, seed, 0.5);
    const Classifier classifier =
        train_on(rows, "knn", {{"neighbours", std::to_string(neighbours)}, {"sharpness", "2"}});
    const Dataset data = read_text(rows, {}, classifier.schema.terms.settings()).corpus.data;
    const Weighting weighting = Weighting::fit(Weighting::Kind::log_tfidf, data.rows);
    const SparseRows weighted = weighting.apply(data.rows);
    const SparseRows queries = rows_for(classifier, topic_rows(25, 1, seed + 10, 0.5));
    const SparseRows weighted_queries = weighting.apply(queries);
    const Predictions found = classifier.predict(queries, 25);
    for (size_t query = 0; query < queries.size(); ++query) {
      const std::vector<double> expected = plain_scores(data, weighted, weighted_queries[query], neighbours, 2);
      for (const Scored& answer : found[query]) EXPECT_NEAR(answer.score, expected[answer.label], 2e-4) << seed;
    }
  }
}

TEST(Knn, OfRowsEquallyNearToFiveDecimalsTheLastWins) {
  const auto answer = [](const std::string& rows) {
    return answers_for(train_on(rows, "knn", {{"neighbours", "1"}}), "1:1")[0];
  };
  EXPECT_EQ(answer("a 1:1\nb 1:1\nc 2:1\n"), "b");
  EXPECT_EQ(answer("b 1:1\na 1:1\nc 2:1\n"), "a");
  EXPECT_EQ(answer("a 1:1\nb 1:1 2:0.002\nc 3:1\n"), "b");
  EXPECT_EQ(answer("a 1:1\nb 1:1 2:0.02\nc 3:1\n"), "a");
}

TEST(Knn, ItsOwnTermsSeeThroughATypo) {
  const Folder folder;
  folder.write("rows", "tea\tgreen leaf\ncoffee\tespresso roast\n");
  EXPECT_HAS(folder.output_of("dyad train rows -o m --method knn && echo expresso | dyad predict m"), "coffee");
}

}  // namespace
}  // namespace dyad::testing
