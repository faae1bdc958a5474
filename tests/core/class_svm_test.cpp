#include "core/reduction/dyad/class_svm.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <numeric>

#include "tests/support/corpora.h"

namespace dyad::testing {
namespace {

/// |w|² / 2 + Σ max(0, 1 - y (w·x - 1))², where y is 1 for the rows of class 0. Also gives its gradient.
double objective(const Dataset& data, const std::vector<float>& weights, std::vector<double>& gradient) {
  gradient.assign(weights.begin(), weights.end());
  double sum = std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0) / 2;
  for (size_t index = 0; index < data.size(); ++index) {
    const Row row = data.rows[index];
    const double sign = data.labels[index] == 0 ? 1 : -1;
    double score = -1;
    for (size_t entry = 0; entry < row.size(); ++entry) score += weights[row.ids[entry]] * row.values[entry];
    const double shortfall = std::max(0.0, 1 - sign * score);
    sum += shortfall * shortfall;
    for (size_t entry = 0; entry < row.size(); ++entry)
      gradient[row.ids[entry]] -= 2 * shortfall * sign * row.values[entry];
  }
  return sum;
}

TEST(ClassSvm, ComesNearWhatGradientDescentFinds) {
  Random random(3);
  Dataset data = random_dataset(random, 60, 80, 3);
  data.rows = Weighting::fit(Weighting::Kind::log_tfidf, data.rows).apply(data.rows);
  std::vector<float> best(data.term_count());
  std::vector<double> gradient;
  const double at_zero = objective(data, best, gradient);
  for (int step = 0; step < 1000; ++step) {
    for (size_t term = 0; term < best.size(); ++term) best[term] -= static_cast<float>(0.02 * gradient[term]);
    objective(data, best, gradient);
  }
  const double least = objective(data, best, gradient);

  std::vector<uint32_t> terms(data.term_count());
  std::iota(terms.begin(), terms.end(), 0);
  ClassSvm svm(data.term_count());
  svm.begin(terms);
  for (size_t row = 0; row < data.size(); ++row) svm.add(data.rows[row], data.labels[row] == 0);
  std::vector<float> found(terms.size());
  svm.solve(found, random);
  EXPECT_LT(objective(data, found, gradient) - least, 0.02 * (at_zero - least));
}

/// Synthetic rows whose class is the greatest of several sums over their words, so that a word can speak against one.
/// Every fifth word comes with seven others that add nothing, and that a sum of matches overcounts.
std::string linear_rows(size_t rows, uint64_t seed) {
  constexpr size_t classes = 8;
  Random random(seed);
  std::string lines;
  for (size_t row = 0; row < rows; ++row) {
    std::array<double, classes> sums{};
    std::string text;
    for (int count = 0; count < 20; ++count) {
      const uint64_t word = random.below(60);
      for (int copy = 0; copy < (word % 5 == 0 ? 8 : 1); ++copy) text += fmt::format(" w{}x{}", word, copy);
      for (size_t label = 0; label < classes; ++label) sums[label] += Random(word, label).uniform();
    }
    lines += fmt::format("{}\t{}\n", std::ranges::max_element(sums) - sums.begin(), text);
  }
  return lines;
}

TEST(ClassSvms, AreKeptWhereTheyWin) {
  const std::string train = linear_rows(2500, 1) + "last\tzz\n";
  const std::string test = linear_rows(2000, 2);
  const Settings settings = {{"word_pairs", "0"}, {"gram_words", "0"}};
  Settings without = settings;
  without["class_svms"] = "false";
  const Classifier with_svms = train_on(train, "dyad", settings);
  EXPECT_GT(std::get<double>(fact_of(with_svms, "svm_weight")), 0);
  const double accuracy = accuracy_on(with_svms, test);
  EXPECT_GT(accuracy, accuracy_on(train_on(train, "dyad", without), test) + 0.03);
  // A class and a word that sort first move every weight to another place. Among so few classes, any update also
  // shifts the features enough to move accuracy by a point either way.
  EXPECT_NEAR(accuracy_on(update_with(with_svms, "!\taa bb cc dd\n", {"last"}), test), accuracy, 0.02);
}

}  // namespace
}  // namespace dyad::testing
