#pragma once

#include "core/base/pool.h"
#include "core/model/model.h"
#include "core/reduction/dyad/ranker.h"

namespace dyad {

class DyadModel final : public Model, private Updater {
 public:
  explicit DyadModel(DyadParts parts) : parts_(std::move(parts)) {}
  /// The kinds must outlive the model.
  static std::unique_ptr<Model> load(const StoredModel& stored, EvidenceKinds kinds);

  void predict(const SparseRows& rows, const Options& options, Predictions& predictions) const override;
  void predict_batch(const Batch& batch, const Options& options, Predictions& predictions) const override;
  void save(ModelWriter& writer) const override;
  const Weighting& weighting() const override { return parts_.index.weighting; }
  Facts facts() const override;
  std::vector<std::vector<double>> joint_features(const SparseRows& rows, uint32_t label,
                                                  const Options& options) const override;
  std::vector<std::vector<double>> features_of_batch(const Batch& batch, uint32_t label,
                                                     const Options& options) const override;
  std::vector<std::string> feature_names() const override { return parts_.scorer.features; }
  std::optional<std::span<const Confidence>> held_out_confidence() const override { return parts_.held_out.span(); }
  std::span<const JudgedStep> held_out_steps() const override { return parts_.held_out_steps.span(); }
  const JudgedSets* held_out_sets() const override { return parts_.held_out_sets ? &*parts_.held_out_sets : nullptr; }
  size_t extra_candidates() const override { return parts_.extra_candidates; }
  size_t lone_held_out() const override { return parts_.lone_held_out; }
  std::vector<NearRow> nearest_rows(const Document& document, size_t most) const override;
  std::vector<NearRow> nearest_in_meaning(const Document& document, size_t most) const override;
  std::string why_outgrown() const override;
  TermWeight term_weight() const override { return std::bind_front(&ClassIndex::search_weight, &parts_.index); }
  const Updater* updater() const override { return this; }

 private:
  std::vector<bool> terms_of(const std::vector<bool>& classes) const override;
  std::unique_ptr<Model> update(const UpdateJob& job) const override;

  DyadParts parts_;
  mutable Pool<Ranker> rankers_;
};

}  // namespace dyad
