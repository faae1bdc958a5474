#include <gtest/gtest.h>

#include <numeric>

#include "core/index/class_search.h"
#include "core/index/packing.h"
#include "core/index/term_fetcher.h"
#include "core/index/unpacking.h"
#include "core/reduction/dyad/evidence/centroids/centroids.h"
#include "tests/support/corpora.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

/// Half a level, and a little.
constexpr double weight_error = 0.012;

/// The same random classes, exact and packed, with random weights for their SVMs.
struct Twins {
  Dataset data;
  Weighting weighting = Weighting::fit(Weighting::Kind::log_tfidf, data.rows);
  ClassIndex exact = shortlist_index(weighting, ClassStatistics::collect(data, weighting), 0);
  /// It is packed in several blocks, and leaves no term out of a search.
  ClassIndex packed = packed_index(weighting, {data, weighting, exact.statistics.terms.ids.size() / 3}, 0);
  Array<float> svm_weights;

  Twins(Random& random, uint32_t classes) : data(random_dataset(random, 3 * classes, 40 + classes / 2, classes)) {
    std::vector<float> weights(exact.statistics.terms.ids.size());
    for (float& weight : weights) weight = static_cast<float>(2 * random.uniform() - 1);
    svm_weights = std::move(weights);
    pack_svm_weights(svm_weights_of(exact.statistics.terms, svm_weights), *packed.packed);
  }
};

bool are_alike(const ClassTerm& found, const ClassTerm& exact) {
  return found.count == exact.count && found.documents == exact.documents &&
         std::abs(found.weight - exact.weight) <= weight_error * exact.weight;
}

/// Whether both fetchers find the same of a random row in so many classes, its own among them.
bool fetch_alike(const Twins& twins, size_t count, Random& random) {
  std::vector<uint32_t> labels(twins.data.class_count);
  std::iota(labels.begin(), labels.end(), 0);
  random.shuffle(labels);
  const uint32_t row = random.below(twins.data.size());
  std::iter_swap(labels.begin(), std::ranges::find(labels, twins.data.labels[row]));
  labels.resize(std::min(count, labels.size()));
  std::vector<float> storage;
  const Row query = twins.weighting.apply(twins.data.rows[row], storage);
  std::vector<float> cells(2 * FetchedTerms::rows_a_term * query.size() * count), products(2 * count);
  const FetchedTerms expected{cells.data(), count, products.data()};
  const FetchedTerms found{cells.data() + cells.size() / 2, count, &products[count]};
  exact_fetcher(twins.exact.statistics, twins.svm_weights)->fetch(query, labels, expected);
  packed_fetcher(*twins.packed.packed)->fetch(query, labels, found);
  for (size_t column = 0; column < count; ++column) {
    for (size_t term = 0; term < query.size(); ++term) {
      if (!are_alike(found.get(term, column), expected.get(term, column))) return false;
    }
    if (std::abs(found.svm_products[column] - expected.svm_products[column]) > 0.1) return false;
  }
  return true;
}

TEST(PackedClasses, GiveWhatTheExactOnesGiveButForRounding) {
  for_all([](Random& random, uint32_t size) {
    const Twins twins(random, 1 + 12 * size);
    return fetch_alike(twins, twins.data.class_count, random) && fetch_alike(twins, 1, random) &&
           fetch_alike(twins, 3, random);
  });
}

TEST(PackedClasses, GiveTheSameAmongManyClasses) {
  Random random(1);
  const Twins twins(random, 17'000);
  for (size_t trial = 0; trial < 200; ++trial) ASSERT_TRUE(fetch_alike(twins, 1 + trial % 40, random)) << trial;
}

TEST(PackedClasses, FindTheClassesThatTheExactSearchFinds) {
  for_all([](Random& random, uint32_t size) {
    const Twins twins(random, 1 + 12 * size);
    const uint32_t classes = twins.data.class_count;
    std::vector<float> storage;
    const Row query = twins.weighting.apply(twins.data.rows[random.below(twins.data.size())], storage);
    SearchScratch scratch;
    const std::span<const float> exact = twins.exact.centroids.score_all(query, scratch);
    ClassSearch search(twins.packed);
    const std::span<const Scored> ranked = search.search(query, classes);
    const std::vector<Scored> all(ranked.begin(), ranked.end());
    const auto is_close = [&](const Scored& found) {
      float by_weights = 0;
      for (size_t entry = 0; entry < query.size(); ++entry)
        by_weights += query.values[entry] * twins.packed.search_weight(query.ids[entry], found.label);
      return std::abs(found.score - exact[found.label]) <= 0.03 * exact[found.label] + 0.005 &&
             std::abs(found.score - by_weights) <= 0.002;
    };
    const size_t count = 1 + random.below(std::min(classes, 40U));
    return all.size() == classes && std::ranges::all_of(all, is_close) &&
           std::ranges::is_sorted(all, std::greater(), &Scored::score) &&
           std::ranges::equal(search.best(count), std::span(all).first(count), {}, &Scored::score, &Scored::score);
  });
}

TEST(PackedClasses, AreToldApartByACommonTermHoweverManyTheyAre) {
  constexpr uint32_t classes = 40'000;
  constexpr uint32_t rare_terms = 30;
  SparseBuilder<float> rows;
  std::vector<uint32_t> labels(classes);
  std::iota(labels.begin(), labels.end(), 0);
  for (const uint32_t label : labels) {
    const uint32_t common_term = rare_terms + label / (classes / 2);
    rows.add_row({std::vector<uint32_t>{label % rare_terms, common_term}, std::vector<float>{1, 1}});
  }
  const Dataset data{std::move(rows).build(rare_terms + 2), std::move(labels), classes};
  const Weighting weighting = Weighting::fit(Weighting::Kind::log_tfidf, data.rows);
  const ClassIndex index = packed_index(weighting, {data, weighting}, 1);
  ClassSearch search(index);
  std::vector<float> storage;
  EXPECT_LT(search.search(weighting.apply(data.rows[0], storage), 1)[0].label, classes / 2);
  EXPECT_GE(search.search(weighting.apply(data.rows[classes - 1], storage), 1)[0].label, classes / 2);
}

TEST(PackedClasses, UnpackToWhatWasPackedAndDoNotDriftWhenPackedAgain) {
  for_all([](Random& random, uint32_t size) {
    const Twins twins(random, 1 + 6 * size);
    const Sparse<ClassTerm>& exact = twins.exact.statistics.terms;
    const UnpackedClasses once = unpack_classes(*twins.packed.packed);
    std::vector<float> factors(exact.size());
    for (float& factor : factors) factor = static_cast<float>(0.01 + 0.1 * random.uniform());
    const ClassBlocks rounded(once.terms, std::vector<double>(exact.size(), 1));
    PackedClasses again = pack_classes(rounded, twins.exact.statistics, factors, 0);
    pack_svm_weights(svm_weights_of(once.terms, once.svm_weights), again);
    const UnpackedClasses twice = unpack_classes(again);
    const auto are_same = [](const ClassTerm& a, const ClassTerm& b) {
      return std::abs(a.weight / b.weight - 1) < 1e-5;
    };
    return std::ranges::equal(once.terms.offsets, exact.offsets) && std::ranges::equal(once.terms.ids, exact.ids) &&
           std::ranges::equal(once.terms.values, exact.values, are_alike) &&
           std::ranges::equal(once.svm_weights, twins.svm_weights,
                              [](float a, float b) { return std::abs(a - b) < 0.025; }) &&
           std::ranges::equal(twice.terms.values, once.terms.values, are_same) &&
           std::ranges::equal(twice.svm_weights, once.svm_weights);
  });
}

TEST(PackedClasses, KeepWholeCountsAndThreeDigitsOfOthers) {
  const std::vector<float> counts = {1, 1001, 16'777'215, 1e30F, 0.123456F, 1000.5F, 1e-20F};
  SparseBuilder<ClassTerm> terms;
  for (uint32_t term = 0; term < counts.size(); ++term) terms.add(term, {counts[term], 1, 0.1F});
  terms.end_row();
  const ClassBlocks blocks(std::move(terms).build(counts.size()), {1.0});
  const Sparse<ClassTerm> found = unpack_classes(pack_classes(blocks, blocks.statistics(), std::array{1.0F}, 0)).terms;
  for (size_t term = 0; term < counts.size(); ++term)
    EXPECT_NEAR(found.values[term].count / counts[term], 1, term < 4 ? 0 : 0.002) << term;
}

}  // namespace
}  // namespace dyad::testing
