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

std::unique_ptr<CandidateSource> make_source(const ClassIndex& /*index*/, const Learned* learned) {
  return std::make_unique<RowSource>(static_cast<const RowStore&>(*learned));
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
