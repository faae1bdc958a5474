#include "core/reduction/dyad/evidence/rows/rows.h"

#include "core/reduction/dyad/evidence/rows/nearness.h"
#include "core/reduction/dyad/evidence/rows/row_search.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

class RowSource final : public CandidateSource {
 public:
  explicit RowSource(const RowStore& store) : search_(store) {}

  void propose(const Query& query, size_t count, std::vector<Proposal>& proposals) override {
    neighbours_ = search_.find(query);
    for (const Neighbour& near : neighbours_) {
      if (proposals.size() == count) break;
      if (find_class(proposals, near.label) == proposals.end())
        proposals.push_back({.label = near.label, .needs_shared_term = true});
    }
  }

  std::span<const Neighbour> neighbours() const override { return neighbours_; }

 private:
  RowSearch search_;
  std::span<const Neighbour> neighbours_;
};

/// Rows with sets bring more classes than can be scored, so those with the most votes are taken.
class VotedSource final : public CandidateSource {
 public:
  VotedSource(const RowStore& store, uint32_t class_count) : search_(store), places_(class_count, no_id) {}

  void propose(const Query& query, size_t count, std::vector<Proposal>& proposals) override {
    neighbours_ = search_.find(query);
    votes_.clear();
    for (const Neighbour& near : neighbours_) {
      if (places_[near.label] == no_id) {
        places_[near.label] = votes_.size();
        votes_.push_back({near.label, 0});
      }
      votes_[places_[near.label]].score += near.cosine * near.cosine;
    }
    sort_by_score(votes_);
    for (const Scored& voted : votes_) {
      places_[voted.label] = no_id;
      if (proposals.size() < count) proposals.push_back({.label = voted.label, .needs_shared_term = true});
    }
  }

  std::span<const Neighbour> neighbours() const override { return neighbours_; }

 private:
  RowSearch search_;
  std::span<const Neighbour> neighbours_;
  std::vector<Scored> votes_;
  /// Each class's place among the votes, while they are counted.
  std::vector<uint32_t> places_;
};

std::unique_ptr<CandidateSource> make_source(const ClassIndex& index, const Learned* learned) {
  const auto& store = static_cast<const RowStore&>(*learned);
  if (store.has_sets()) return std::make_unique<VotedSource>(store, index.class_count());
  return std::make_unique<RowSource>(store);
}

std::shared_ptr<const Learned> learn(const LearningJob& job) {
  return std::make_shared<RowStore>(RowStore::learn(job.training, job.index.weighting));
}

std::shared_ptr<const Learned> load(const StoredModel& stored) {
  return std::make_shared<RowStore>(RowStore::load(stored));
}

}  // namespace

EvidenceKind row_evidence() {
  return {.name = "rows",
          .groups = {nearest_rows_group()},
          .make_source = make_source,
          .learn = learn,
          .load = load,
          .most_proposals = tuning.rows.most_proposals};
}

}  // namespace dyad
