#pragma once

#include "core/base/pool.h"
#include "core/model/model.h"
#include "core/reduction/dyad/list_features.h"

namespace dyad {

/// Gathers the evidence for the candidates of a shortlist. One for each thread.
class EvidenceMaker {
 public:
  explicit EvidenceMaker(const DyadParts& parts) : parts_(parts), maker_(parts.topics) {}

  /// Valid until the next call.
  std::span<const Evidence> weigh(const Shortlist& list);

 private:
  const DyadParts& parts_;
  ListFeatureMaker maker_;

  std::vector<float> hidden_;
  std::vector<float> scores_;
  std::vector<Evidence> evidence_;
};

class DyadModel final : public Model, private Updater {
 public:
  explicit DyadModel(DyadParts parts);
  ~DyadModel() override;
  static std::unique_ptr<Model> load(const StoredModel& stored);

  void predict(const SparseRows& rows, const Options& options, Predictions& predictions) const override;
  void save(ModelWriter& writer) const override;
  const Weighting& weighting() const override { return parts_.index.weighting; }
  Facts facts() const override;
  std::vector<std::vector<double>> joint_features(const SparseRows& rows, uint32_t label,
                                                  const Options& options) const override;
  std::optional<std::span<const Confidence>> held_out_confidence() const override { return parts_.held_out.span(); }
  const InvertedIndex* term_weights() const override { return &parts_.index.centroids; }
  const Updater* updater() const override { return this; }

 private:
  std::vector<bool> terms_of(const std::vector<bool>& classes) const override;
  std::unique_ptr<Model> update(const UpdateJob& job) const override;

  class Ranker;

  DyadParts parts_;
  mutable Pool<Ranker> rankers_;
};

}  // namespace dyad
