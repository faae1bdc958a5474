#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "core/index/class_index.h"
#include "core/index/term_matcher.h"
#include "tests/support/corpora.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

using Vector = std::map<uint32_t, double>;

Vector unit(Vector vector) {
  double squares = 0;
  for (const auto& entry : vector) squares += entry.second * entry.second;
  for (auto& entry : vector) entry.second /= std::sqrt(squares);
  return vector;
}

/// Straight from the definitions, sharing no code with the index.
std::vector<double> brute_force_cosines(const Dataset& data, Row query) {
  const auto weigh = [&](Row row) {
    Vector vector;
    for (size_t entry = 0; entry < row.size(); ++entry) {
      const auto frequency =
          static_cast<double>(std::count(data.rows.ids.begin(), data.rows.ids.end(), row.ids[entry]));
      const double idf = std::log((1.0 + static_cast<double>(data.size())) / (1 + frequency)) + 1;
      vector[row.ids[entry]] = (1 + std::log(row.values[entry])) * idf;
    }
    return unit(vector);
  };
  std::vector<Vector> sums(data.class_count);
  for (size_t row = 0; row < data.size(); ++row) {
    for (const auto& [term, weight] : weigh(data.rows[row])) sums[data.labels[row]][term] += weight;
  }
  const Vector weighted = weigh(query);
  std::vector<double> cosines;
  for (const Vector& sum : sums) {
    Vector centroid = unit(sum);
    cosines.push_back(0);
    for (const auto& [term, weight] : weighted) cosines.back() += weight * centroid[term];
  }
  return cosines;
}

TEST(Search, EqualsBruteForce) {
  on_every_instruction_set([] {
    for_all([](Random& random, uint32_t size) {
      const auto classes = static_cast<uint32_t>(1 + 2 * size);
      const Dataset data = random_dataset(random, classes + size, 1 + random.below(150), classes);
      const ClassIndex index = ClassIndex::build(data, Weighting::fit(Weighting::Kind::log_tfidf, data.rows));
      const Dataset queries = random_dataset(random, 1, data.term_count(), 1);
      const std::vector<double> cosines = brute_force_cosines(data, queries.rows[0]);
      std::vector<double> sorted = cosines;
      std::sort(sorted.rbegin(), sorted.rend());

      SearchScratch scratch;
      std::vector<float> weights;
      const size_t count = 1 + random.below(12);
      const auto found = index.centroids.search(index.weighting.apply(queries.rows[0], weights), count, scratch);
      std::set<uint32_t> distinct;
      for (size_t rank = 0; rank < found.size(); ++rank) {
        const double truth = cosines[found[rank].label];
        if (std::abs(truth - sorted[rank]) > 1e-5 || std::abs(truth - found[rank].score) > 1e-5) return false;
        distinct.insert(found[rank].label);
      }
      return distinct.size() == std::min<size_t>(count, classes);
    });
  });
}

TEST(TopSelector, EqualsAStableSortEvenWithManyTies) {
  on_every_instruction_set([] {
    for_all([](Random& random, uint32_t size) {
      std::vector<float> scores(1 + random.below(20 * size + 1));
      const uint64_t levels = random.below(2) == 0 ? 3 : 1000;
      std::vector<Scored> expected;
      for (uint32_t label = 0; label < scores.size(); ++label) {
        scores[label] = random.below(3) == 0 ? static_cast<float>(random.below(levels)) - 1 : 0;
        expected.push_back({label, scores[label]});
      }
      std::stable_sort(expected.begin(), expected.end(), [](auto a, auto b) { return a.score > b.score; });
      const size_t count = 1 + random.below(40);
      expected.resize(std::min(count, scores.size()));
      TopSelector selector;
      const auto found = selector.select(scores, count);
      return std::vector(found.begin(), found.end()) == expected;
    });
  });
}

TEST(Search, PrunedScoresAreTheExactOnesWithoutTheSkippedTerms) {
  Random random(4);
  const Dataset data = random_dataset(random, 3000, 40, 300);
  const Weighting weighting = Weighting::fit(Weighting::Kind::log_tfidf, data.rows);
  const InvertedIndex exact = ClassIndex::build(data, weighting).centroids;
  const InvertedIndex pruned = ClassIndex::build(data, weighting, 0.03F).centroids;
  SearchScratch of_exact, of_pruned;
  std::vector<float> weights;
  size_t skipped = 0;
  for (size_t row = 0; row < 200; ++row) {
    const Row query = weighting.apply(data.rows[row], weights);
    const std::span<const float> found = pruned.score_all(query, of_pruned);
    for (const uint32_t entry : of_pruned.coarse.skipped) weights[entry] = 0;
    skipped += of_pruned.coarse.skipped.size();
    const std::span<const float> expected = exact.score_all(query, of_exact);
    for (size_t label = 0; label < found.size(); ++label) ASSERT_NEAR(found[label], expected[label], 0.005);
  }
  EXPECT_GT(skipped, 20U);
  for (uint32_t label = 0; label < data.class_count; ++label)
    EXPECT_NEAR(pruned.weight(3, label), exact.weight(3, label), 0.004);
}

TEST(TermMatcher, EqualsSetIntersectionForShortAndLongClasses) {
  on_every_instruction_set([] {
    TermMatcher matcher(1000);
    for_all([&](Random& random, uint32_t size) {
      const auto draw = [&](uint64_t count) {
        std::set<uint32_t> terms;
        for (; count > 0; --count) terms.insert(random.below(1000));
        return std::vector(terms.begin(), terms.end());
      };
      const std::vector<uint32_t> query = draw(random.below(size + 1));
      const std::vector<uint32_t> terms = draw(random.below(1500));
      std::vector<uint32_t> expected;
      std::set_intersection(query.begin(), query.end(), terms.begin(), terms.end(), std::back_inserter(expected));
      matcher.set_query(query);
      std::vector<uint32_t> found;
      for (const Match match : matcher.match(terms)) {
        found.push_back(query[match.in_query] == terms[match.in_class] ? query[match.in_query] : no_id);
      }
      return found == expected;
    });
  });
}

}  // namespace
}  // namespace dyad::testing
