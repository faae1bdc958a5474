#include "core/model/subset.h"

#include <gtest/gtest.h>

#include "core/base/strings.h"
#include "tests/support/corpora.h"

namespace dyad::testing {
namespace {

TEST(Subset, IsWhatReadingItsRowsAloneGives) {
  const std::string content = topic_rows(12, 3, 1, 0.3);
  const std::vector<std::string> lines = split(trim(content), '\n');
  const LabelledBatch all = LabelledBatch::of(read_text(content).corpus);
  for (uint64_t seed = 1; seed <= 10; ++seed) {
    Random random(seed);
    std::vector<uint32_t> rows;
    std::string chosen;
    for (uint32_t row = 0; row < lines.size(); ++row) {
      if (random.uniform() > 0.3) continue;
      rows.push_back(row);
      chosen += lines[row] + "\n";
    }
    const Subset subset(all, rows);
    const Read alone = read_text(chosen);
    EXPECT_EQ((Read{subset.rows().flattened(), ""}.rows()), alone.rows());
    EXPECT_EQ(subset.rows().schema.labels.to_vector(), alone.corpus.schema.labels.to_vector());
    const SparseRows expected = rows_for(train_on(chosen, "centroid"), content);
    const SparseRows found = subset.in_own_terms(all.batch).terms;
    EXPECT_EQ(found.offsets.to_vector(), expected.offsets.to_vector());
    EXPECT_EQ(found.ids.to_vector(), expected.ids.to_vector());
  }
}

}  // namespace
}  // namespace dyad::testing
