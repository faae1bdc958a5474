#include "core/data/weighting.h"

#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/property.h"

namespace dyad::testing {
namespace {

TEST(Weighting, DampensSmallLargeAndBrokenCountsByOneFormula) {
  for_all([](Random& random, uint32_t size) {
    constexpr std::array unusual = {0.25F, 1.5F, 255.0F, 256.0F, 257.0F, 1e7F, 3e9F};
    SparseBuilder<float> builder;
    for (uint32_t term = 0; term <= size; ++term) {
      const bool is_usual = size % 2 == 0 || random.below(4) > 0;
      builder.add(term, is_usual ? static_cast<float>(1 + random.below(5)) : unusual[random.below(unusual.size())]);
    }
    builder.end_row();
    builder.add(0, 1);
    builder.end_row();
    const SparseRows rows = std::move(builder).build(size + 1);
    std::vector<double> expected;
    double squares = 0;
    for (const double count : rows[0].values) {
      const double idf = expected.empty() ? 1 : std::log(3.0 / 2) + 1;
      expected.push_back((count > 1 ? 1 + std::log(count) : count) * idf);
      squares += expected.back() * expected.back();
    }
    const SparseRows weighted = Weighting::fit(Weighting::Kind::log_tfidf, rows).apply(rows);
    return std::ranges::equal(weighted[0].values, expected, [&](float found, double plain) {
      return std::abs(found - plain / std::sqrt(squares)) < 1e-6;
    });
  });
}

}  // namespace
}  // namespace dyad::testing
