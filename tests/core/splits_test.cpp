#include "core/data/splits.h"

#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/corpora.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

TEST(Splits, FoldsSpreadEveryClassEvenly) {
  for_all([](Random& random, uint32_t size) {
    const Dataset data = random_dataset(random, 7 + 3 * size, 1, 7);
    const std::vector<uint32_t> folds = stratified_folds(data.labels.span(), 7, 4, random.next());
    std::array<std::array<int, 4>, 7> counts{};
    for (size_t row = 0; row < data.size(); ++row) ++counts.at(data.labels[row]).at(folds[row]);
    return std::all_of(counts.begin(), counts.end(), [](const auto& of_class) {
      return *std::max_element(of_class.begin(), of_class.end()) -
                 *std::min_element(of_class.begin(), of_class.end()) <=
             1;
    });
  });
}

TEST(Splits, AHoldoutTakesEachClassesShareAndLeavesItARow) {
  for_all([](Random& random, uint32_t size) {
    const Dataset data = random_dataset(random, 30 + 3 * size, 1, 30);
    const double share = 0.5 * random.uniform();
    const std::vector<bool> held = stratified_holdout(data.labels.span(), 30, share, random.next());
    const ClassMembers members(data);
    for (uint32_t label = 0; label < 30; ++label) {
      const auto rows = members[label];
      const auto taken =
          static_cast<double>(std::count_if(rows.begin(), rows.end(), [&](uint32_t row) { return held[row]; }));
      if (taken >= static_cast<double>(rows.size()) || std::abs(taken - share * static_cast<double>(rows.size())) >= 1)
        return false;
    }
    return true;
  });
}

}  // namespace
}  // namespace dyad::testing
