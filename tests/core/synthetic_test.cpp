#include "core/data/synthetic.h"

#include <gtest/gtest.h>

#include "core/data/weighting.h"
#include "experiments/json.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

TEST(Synthetic, HasItsShapeAndLongTails) {
  const Dataset data = SyntheticRows({500, 10'000, 0, 20'000, 45}, 1).training_rows();
  data.validate();
  EXPECT_NEAR(static_cast<double>(data.rows.ids.size()) / 10'000, 45, 1);
  std::vector<uint32_t> sizes = data.class_sizes();
  std::vector<uint32_t> frequencies = document_frequencies(data.rows);
  std::sort(sizes.begin(), sizes.end());
  std::sort(frequencies.begin(), frequencies.end());
  EXPECT_GT(sizes.back(), 30 * sizes[250]);
  EXPECT_GT(frequencies.back(), 5000U);
  EXPECT_LT(frequencies[10'000], 10U);
}

TEST(Synthetic, IsSeededAndAboutAsHardAsText) {
  const Folder folder;
  const std::string synth = "dyad synth --preset wiki-100k --scale 0.02 -o ";
  folder.output_of(synth + "a --threads 1 && " + synth + "b --threads 3 && " + synth + "c --seed 2");
  EXPECT_TRUE(folder.read("a/train.svm") == folder.read("b/train.svm"));
  EXPECT_TRUE(folder.read("a/train.svm") != folder.read("c/train.svm"));
  const Json measures =
      Json::parse(folder.output_of("dyad train a/train.svm -o m --method centroid && dyad test m a/test.svm --json"));
  EXPECT_EQ(measures["rows"], 11'003);
  EXPECT_NEAR(measures["accuracy"].get<double>(), 0.45, 0.12);
}

TEST(Synthetic, RefusesImpossibleShapes) {
  EXPECT_ERROR(SyntheticRows({10, 5, 0, 1000, 5}, 1), "5 rows cannot fill 10 classes");
  EXPECT_ERROR(SyntheticRows({10, 50, 0, 100, 50}, 1), "8 times");
  EXPECT_ERROR(Shape::preset("wiki100k"), "did you mean 'wiki-100k'");
}

}  // namespace
}  // namespace dyad::testing
