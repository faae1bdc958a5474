#include <fmt/core.h>
#include <gtest/gtest.h>

#include "baselines/methods.h"
#include "core/model/update.h"
#include "core/reduction/dyad/dyad.h"
#include "core/reduction/dyad/dyad_model.h"
#include "core/reduction/dyad/evidence/kinds.h"
#include "core/reduction/dyad/training.h"
#include "tests/support/corpora.h"
#include "tests/support/files.h"

// A toy kind of evidence that sees what terms cannot: the number of '!' in the text.
namespace dyad::testing {
namespace {

uint32_t marks_in(const Document& document) { return std::ranges::count(document.text, '!'); }

struct Marks final : Learned {
  /// Those of each class's last row.
  std::vector<uint32_t> of_class;

  void add(const Dataset& data, const Batch& batch) {
    for (size_t row = 0; row < data.size(); ++row) of_class[data.labels[row]] = marks_in(batch.document_of_label(row));
  }

  void save(ModelWriter& writer) const override { writer.put_array("marks.of_class", of_class); }

  std::shared_ptr<const Learned> updated(const UpdateJob& job, const ClassIndex& index) const override {
    const auto marks = std::make_shared<Marks>();
    marks->of_class = job.in_new_classes<uint32_t>(of_class, std::vector<uint32_t>(index.class_count()));
    marks->add(job.added, job.batch);
    return marks;
  }
};

std::shared_ptr<const Learned> learn_marks(const LearningJob& job) {
  const auto marks = std::make_shared<Marks>();
  marks->of_class.resize(job.index.class_count());
  marks->add(job.training.data, job.training.batch);
  return marks;
}

std::shared_ptr<const Learned> load_marks(const StoredModel& stored) {
  const auto marks = std::make_shared<Marks>();
  marks->of_class = stored.reader.array<uint32_t>("marks.of_class", stored.class_count).to_vector();
  return marks;
}

struct MarkSource final : CandidateSource {
  const Marks& marks;
  explicit MarkSource(const Learned* learned) : marks(static_cast<const Marks&>(*learned)) {}

  void propose(const Query& query, size_t count, std::vector<Proposal>& proposals) override {
    for (uint32_t label = 0; label < marks.of_class.size() && proposals.size() < count; ++label) {
      if (marks.of_class[label] == marks_in(query.document)) proposals.push_back({label});
    }
  }
};

std::unique_ptr<CandidateSource> make_source(const ClassIndex& /*index*/, const Learned* learned) {
  return std::make_unique<MarkSource>(learned);
}

double same_marks(const Pairing& pair) {
  return static_cast<const Marks&>(*pair.learned).of_class[pair.candidate().label] == marks_in(pair.query().document)
             ? 1
             : 0;
}

/// The method dyad with the toy, whose one telling feature comes after `padding` others.
class Toy : public ::testing::TestWithParam<size_t> {
 protected:
  void SetUp() override {
    FeatureGroup group{"marks", {}};
    for (size_t index = 0; index < GetParam(); ++index)
      group.features.push_back({fmt::format("padding_{}", index), [](const Pairing& /*pair*/) { return 0.0; }});
    group.features.push_back({"same_marks", same_marks});
    kinds.assign(all_evidence().begin(), all_evidence().end());
    kinds.push_back({"marks", {group}, make_source, learn_marks, load_marks, true});
    method.train = [](const TrainingJob& job) -> std::unique_ptr<Model> {
      return std::make_unique<DyadModel>(train_dyad(job, kinds));
    };
    method.load = [](const StoredModel& stored) { return DyadModel::load(stored, kinds); };
    method.reads_text = true;
  }

  /// The words say nothing of the class.
  static std::string marked_rows(size_t rows, uint64_t seed) {
    Random random(seed);
    std::string lines;
    for (size_t row = 0; row < rows; ++row) {
      const size_t label = random.below(40);
      lines += fmt::format("c{}\tw{} x{} y{}{}\n", label, random.below(50), random.below(50), random.below(50),
                           std::string(label, '!'));
    }
    return lines;
  }

  static inline std::vector<EvidenceKind> kinds;
  Method method = dyad_method();
};

// The network's inputs come in sixteens, so these are on both sides of a step.
INSTANTIATE_TEST_SUITE_P(AnyNumberOfFeatures, Toy, ::testing::Values(0, 15, 16, 70));

TEST_P(Toy, IsLearnedStoredAndUpdated) {
  const Classifier trained = train_with(method, marked_rows(1000, 1), {{"candidates", "3"}, {"word_pairs", "0"}});
  const Classifier loaded = saved_and_loaded(trained, {&method, 1});
  EXPECT_EQ(loaded.model->feature_names().back(), "same_marks");
  EXPECT_GT(accuracy_on(loaded, marked_rows(200, 2)), 0.98);
  EXPECT_EQ(answers_for(loaded, "zz!!!\n").at(0), "c3") << "a row without a known term";

  const std::string many(50, '!');
  const Classifier updated = update_with(loaded, "a\tw1" + many + "\n", {"c0"});
  EXPECT_EQ(answers_for(updated, "zz" + many + "\nw4 x5 y6!!\n"), (std::vector<std::string>{"a", "c2"}));
  EXPECT_ERROR(saved_and_loaded(trained, all_methods()), "does not have the model's evidence, 'marks'");
}

struct Listed final : CandidateSource {
  std::vector<Proposal> listed;
  explicit Listed(std::vector<Proposal> proposals) : listed(std::move(proposals)) {}
  void propose(const Query& /*query*/, size_t /*count*/, std::vector<Proposal>& proposals) override {
    proposals = listed;
  }
};

TEST(CandidateUnion, HasEachClassOnceAndKeepsOneThatAnySourceVouchesFor) {
  CandidateUnion joined;
  joined.add(std::make_unique<Listed>(std::vector<Proposal>{{7, true}, {2, true}}), true);
  joined.add(std::make_unique<Listed>(std::vector<Proposal>{{5, false}, {2, false}}), true);
  std::vector<std::pair<uint32_t, bool>> found;
  for (const Proposal& proposal : joined.propose({}, 2)) found.emplace_back(proposal.label, proposal.needs_shared_term);
  EXPECT_EQ(found, (std::vector<std::pair<uint32_t, bool>>{{7, true}, {2, false}, {5, false}}));
  EXPECT_THROW(joined.propose({}, 1), std::logic_error);
}

TEST(CandidateUnion, AsksOnlyASourceThatReadsTextAboutARowWithoutTerms) {
  CandidateUnion joined;
  joined.add(std::make_unique<Listed>(std::vector<Proposal>{{7}}), false);
  EXPECT_TRUE(joined.propose({}, 1).empty());
  joined.add(std::make_unique<Listed>(std::vector<Proposal>{{5}}), true);
  EXPECT_EQ(joined.propose({}, 1).at(0).label, 5U);
}

TEST(Scorer, RefusesTwoFeaturesOfOneName) {
  const std::vector<EvidenceKind> kinds = {
      {"marks", {{"one", {{"marks", same_marks}}}, {"two", {{"marks", same_marks}}}}}};
  EXPECT_THROW(Scorer::over(kinds, {}), std::logic_error);
}

}  // namespace
}  // namespace dyad::testing
