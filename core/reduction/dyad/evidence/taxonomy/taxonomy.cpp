#include "core/reduction/dyad/evidence/taxonomy/taxonomy.h"

#include "core/reduction/dyad/evidence/taxonomy/name_features.h"
#include "core/reduction/dyad/evidence/taxonomy/name_store.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

/// It reads no coded row, so a left-out one changes nothing.
class NameSource final : public CandidateSource {
 public:
  explicit NameSource(const NameStore& store) : store_(store) {}

  void propose(const Query& query, size_t count, std::vector<Proposal>& proposals) override {
    const Spelling spelling = speller_.spell(query.document.text, tuning.taxonomy.most_words, store_.lexicon);
    const auto search = [&](const InvertedIndex& index, float SpeltTerm::*value, size_t most, float least) {
      values_.clear();
      for (const SpeltTerm& term : spelling.values) values_.push_back(term.*value);
      for (const Scored& near : index.search({spelling.ids, values_}, most, scratch_)) {
        if (near.score > least && proposals.size() < count && find_class(proposals, near.label) == proposals.end())
          proposals.push_back({near.label});
      }
    };
    search(store_.by_name, &SpeltTerm::weight, tuning.taxonomy.name_proposals, tuning.taxonomy.least_cosine);
    search(store_.by_description, &SpeltTerm::share, tuning.taxonomy.description_proposals, 0);
  }

 private:
  const NameStore& store_;
  Speller speller_;
  std::vector<float> values_;
  SearchScratch scratch_;
};

}  // namespace

EvidenceKind taxonomy_evidence() {
  return {.name = "taxonomy",
          .groups = {taxonomy_group()},
          .make_source = [](const ClassIndex& /*index*/, const Learned* learned) -> std::unique_ptr<CandidateSource> {
            return std::make_unique<NameSource>(static_cast<const NameStore&>(*learned));
          },
          .learn = [](const LearningJob& job) -> std::shared_ptr<const Learned> {
            return std::make_shared<NameStore>(NameStore::learn(job.training));
          },
          .load = [](const StoredModel& stored) -> std::shared_ptr<const Learned> {
            return std::make_shared<NameStore>(NameStore::load(stored));
          },
          .reads_text = true,
          .most_proposals = tuning.taxonomy.name_proposals + tuning.taxonomy.description_proposals};
}

}  // namespace dyad
