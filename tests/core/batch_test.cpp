#include <gtest/gtest.h>

#include <cmath>

#include "baselines/methods.h"
#include "core/base/error.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

namespace dyad::testing {
namespace {

using Numbers = std::vector<uint32_t>;

Numbers numbers_of(std::span<const uint32_t> ids) { return {ids.begin(), ids.end()}; }

/// Three rows with every part; the classes are a, b and c.
LabelledBatch full_batch() {
  const Folder folder;
  const std::string path = folder.write(
      "rows", "__label__c __label__a Green leaf\n__label__b dark\n__label__a __label__b __label__c malt\n");
  LabelledBatch rows = read_labelled_batch({.path = path, .keeps_text = true}, Options(term_option_specs()));
  rows.batch.weights = std::vector<float>{1, 2, 3};
  rows.batch.vectors = {std::vector<float>{0, 1, 2, 3, 4, 5}, 2};
  return rows;
}

TEST(Batch, KeepsARowOnceWithAllItsLabels) {
  const Batch batch = full_batch().batch;
  ASSERT_EQ(batch.size(), 3U);
  EXPECT_EQ(numbers_of(batch.labels[0]), (Numbers{2, 0}));
  EXPECT_EQ(numbers_of(batch.labels[2]), (Numbers{0, 1, 2}));
  EXPECT_EQ(batch[0].text, "Green leaf");

  const Dataset flat = batch.flattened(3);
  EXPECT_EQ(flat.labels.to_vector(), (Numbers{2, 0, 1, 0, 1, 2}));
  const Numbers origins = {0, 0, 1, 2, 2, 2};
  for (size_t row = 0; row < flat.size(); ++row) {
    EXPECT_EQ(numbers_of(flat.rows[row].ids), numbers_of(batch.terms[origins[row]].ids));
    EXPECT_EQ(batch.document_of_label(row).text, batch[origins[row]].text);
  }
}

TEST(Batch, SelectsEveryPartOfARow) {
  const Batch whole = full_batch().batch;
  const Batch some = whole.select(Numbers{2, 1});
  some.validate();
  EXPECT_EQ(numbers_of(some[0].terms.ids), numbers_of(whole[2].terms.ids));
  EXPECT_EQ(numbers_of(some.labels[1]), Numbers{1});
  EXPECT_EQ(some.weights.to_vector(), (std::vector<float>{3, 2}));
  EXPECT_EQ(some[1].text, "dark");
  EXPECT_EQ(some.vectors.values.to_vector(), (std::vector<float>{4, 5, 2, 3}));
}

TEST(Batch, RefusesPartsThatDoNotFit) {
  const auto error_after = [](const std::function<void(Batch&)>& change) {
    Batch batch = full_batch().batch;
    change(batch);
    return error_of([&] { batch.validate(); });
  };
  EXPECT_HAS(error_after([](Batch& batch) { batch.weights = std::vector<float>{1}; }), "3 rows but 1 weight");
  EXPECT_HAS(error_after([](Batch& batch) { batch.weights = std::vector<float>{1, 0, 1}; }), "not a positive");
  EXPECT_HAS(error_after([](Batch& batch) { batch.texts = StringTable::of(std::array{"a"}); }), "1 text");
  EXPECT_HAS(error_after([](Batch& batch) { batch.labels.offsets = std::vector<uint64_t>{0, 7, 3, 6}; }), "label sets");
  EXPECT_HAS(error_after([](Batch& batch) { batch.vectors.columns = 3; }), "not one a row");
  EXPECT_HAS(error_after([](Batch& batch) { batch.vectors = {std::vector<float>{1, NAN, 1}, 1}; }), "not finite");
}

TEST(Batch, ReachesAMethodWholeAndNoWeightIsIgnored) {
  Method method = find_method(all_methods(), "centroid");
  const auto train = [&] { return Classifier::train_batch(method, full_batch(), Options(method.options), 1); };
  EXPECT_ERROR(train(), "method 'centroid' takes no row weights");
  method.weighs_rows = true;
  method.train = [](const TrainingJob& job) -> std::unique_ptr<Model> {
    fail("{} {} {} {} {}", job.data.size(), job.batch.labels[2].size(), job.batch.weights[2], job.batch[2].text,
         job.batch[2].vector[1]);
  };
  EXPECT_ERROR(train(), "6 3 3 malt 5");
}

}  // namespace
}  // namespace dyad::testing
