#include <gtest/gtest.h>

#include <set>

#include "baselines/methods.h"
#include "core/base/strings.h"
#include "core/reduction/dyad/evidence/kinds.h"
#include "core/reduction/joint_features.h"
#include "tests/support/corpora.h"
#include "tests/support/evidence.h"
#include "tests/support/files.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/property.h"

namespace dyad::testing {
namespace {

void expect_definitions(const DyadParts& parts, const Shortlist& list) {
  const FeatureTable expected = by_definition(parts, list);
  on_every_instruction_set([&] { EXPECT_EQ(difference(features_by_class(parts, list), expected, 2e-4), ""); });
}

TEST(Features, EveryKernelGivesItsPlainDefinitions) {
  for_all([](Random& random, uint32_t size) {
    const uint32_t classes = 1 + random.below(1 + size / 2);
    const Dataset data = random_dataset(random, classes + 3 * size, 5 + size, classes);
    const Batch batch = with_texts(data);
    const DyadParts parts = parts_of(data);
    const uint32_t row = random.below(data.size());
    const size_t count = 1 + random.below(classes);
    ShortlistMaker maker(parts);
    expect_definitions(parts, maker.find_with(batch[row], count, random.below(classes)));
    const std::optional<uint64_t> thinning = random.below(2) == 0 ? std::optional(random.next()) : std::nullopt;
    expect_definitions(parts, maker.find_left_out(batch[row], count, {data, ClassMembers(data), thinning}, row));
    return !::testing::Test::HasFailure();
  });
}

TEST(Features, ThePaperGroupIsThatOfDs) {
  Random random(6);
  const Dataset data = random_dataset(random, 200, 60, 40);
  const DyadParts parts = parts_of(data);
  const std::vector<std::string> names = joint_feature_names(FeatureSet::paper);
  JointFeatureMaker ds(parts.index, FeatureSet::paper);
  for (uint32_t row = 0; row < 20; ++row) {
    ds.set_document(data.rows[row]);
    for (const auto& [label, features] : features_by_class(parts, ShortlistMaker(parts).find({data.rows[row]}, 35))) {
      const JointFeatures expected = ds.against(label);
      for (size_t at = 0; at < names.size(); ++at) EXPECT_NEAR(features.at(names[at]), expected[at], 1e-4) << names[at];
    }
  }
}

TEST(Features, NamesAreDistinctWords) {
  std::set<std::string> seen;
  const auto expect_new = [&](const std::string& sort, const std::string& name) {
    EXPECT_TRUE(seen.insert(sort + name).second) << "a second " << sort << name;
    EXPECT_TRUE(!name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos)
        << name;
  };
  for (const EvidenceKind& kind : evidence_for(/*has_taxonomy=*/true, /*has_vectors=*/true, /*has_sets=*/true)) {
    expect_new("kind ", kind.name);
    EXPECT_EQ(kind.learn == nullptr, kind.load == nullptr) << kind.name;
    for (const FeatureGroup& group : kind.groups) {
      expect_new("group ", group.name);
      for (const Feature& feature : group.features) expect_new("feature ", feature.name);
    }
  }
}

TEST(Features, AGroupThatIsLeftOutChangesNoOther) {
  const std::string train = topic_rows(30, 8, 1, 0.4);
  const auto table_of = [&](const Settings& settings) {
    const Classifier model = saved_and_loaded(train_on(train, "dyad", settings), all_methods());
    const auto values = model.model->features_of_batch(batch_for(model, "t0w1 t2w2 t0w3\n"), 0, model.options).at(0);
    std::map<std::string, double> table;
    for (const std::string& name : model.model->feature_names()) table.emplace(name, values.at(table.size()));
    return table;
  };
  const auto all = table_of({});
  for (const EvidenceKind& kind : all_evidence()) {
    for (const FeatureGroup& group : kind.groups) {
      auto expected = all;
      for (const Feature& feature : group.features) EXPECT_EQ(expected.erase(feature.name), 1U);
      EXPECT_EQ(table_of({{"without_features", group.name}}), expected) << group.name;
    }
  }
  EXPECT_ERROR(table_of({{"without_features", "paper,topic"}}), "topics");
  EXPECT_ERROR(table_of({{"without_features", "paper"}, {"features", "paper"}}), "give one of them");
}

TEST(Features, TheProgramPrintsTheirNamesAboveTheirValues) {
  const Folder folder;
  folder.write("train", topic_rows(5, 4, 1));
  for (const std::string method : {"dyad", "ds"}) {
    folder.output_of("dyad train train -o model --method " + method);
    const std::string features = "echo 't0w1 t0w2' | dyad features model --class c0";
    const std::string named = folder.output_of(features + " --names");
    EXPECT_EQ(named.substr(named.find('\n') + 1), folder.output_of(features));
    const auto lines = parse_tsv(named);
    ASSERT_EQ(lines.at(0).size(), lines.at(1).size());
    EXPECT_EQ(lines[0].at(9), "bm25");
  }
}

}  // namespace
}  // namespace dyad::testing
