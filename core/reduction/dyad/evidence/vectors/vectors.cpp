#include "core/reduction/dyad/evidence/vectors/vectors.h"

#include "core/reduction/dyad/evidence/vectors/meaning.h"
#include "core/reduction/dyad/evidence/vectors/vector_query.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

class VectorSource final : public CandidateSource {
 public:
  explicit VectorSource(const VectorStore& store) : store_(store) {}

  void propose(const Query& query, size_t count, std::vector<Proposal>& proposals) override {
    if (!vector_.set(store_, query.document, query.left_out)) return;
    for (const Scored& near : vector_.nearest_classes(std::min(count, tuning.vectors.centroid_proposals)))
      proposals.push_back({near.label});
    skipped_.clear();
    for (const Removal& removal : query.left_out.rows) skipped_.push_back(store_.place_of_row[removal.row]);
    rows_.clear();
    vector_.add_nearest_rows(0, store_.rows.count(), tuning.vectors.row_proposals, skipped_, rows_);
    const auto add = [&](uint32_t label) {
      if (proposals.size() < count && find_class(proposals, label) == proposals.end()) proposals.push_back({label});
    };
    for (const Scored& near : rows_) {
      add(store_.label_of(near.label));
      std::ranges::for_each(store_.set_of(near.label), add);
    }
  }

 private:
  const VectorStore& store_;
  VectorQuery vector_;
  std::vector<uint32_t> skipped_;
  std::vector<Scored> rows_;
};

}  // namespace

EvidenceKind vector_evidence() {
  return {.name = "vectors",
          .groups = {meaning_group(), label_meaning_group()},
          .make_source = [](const ClassIndex& /*index*/, const Learned* learned) -> std::unique_ptr<CandidateSource> {
            return std::make_unique<VectorSource>(static_cast<const VectorStore&>(*learned));
          },
          .learn = [](const LearningJob& job) -> std::shared_ptr<const Learned> {
            return std::make_shared<VectorStore>(VectorStore::learn(job));
          },
          .load = [](const StoredModel& stored) -> std::shared_ptr<const Learned> {
            return std::make_shared<VectorStore>(VectorStore::load(stored));
          },
          .reads_text = true,
          .most_proposals = tuning.vectors.centroid_proposals + tuning.vectors.row_proposals};
}

std::vector<NearRow> rows_near_in_meaning(std::span<const Evidence> evidence, const Document& document, size_t most) {
  const auto* store = learned_among<VectorStore>(evidence);
  const LeftOut none;
  VectorQuery query;
  std::vector<Scored> found;
  if (store != nullptr && query.set(*store, document, none))
    query.add_nearest_rows(0, store->rows.count(), most, {}, found);
  std::vector<NearRow> rows;
  rows.reserve(found.size());
  for (const auto [row, cosine] : found)
    rows.push_back({store->label_of(row), cosine, store->text_of(row), store->set_of(row)});
  return rows;
}

}  // namespace dyad
