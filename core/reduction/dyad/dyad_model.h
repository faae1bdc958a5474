#pragma once

#include "core/model/model.h"
#include "core/reduction/dyad/blend.h"
#include "core/reduction/dyad/list_features.h"
#include "core/reduction/dyad/network.h"

namespace dyad {

/// What `dyad` learns.
struct DyadParts {
  ClassIndex index;
  Topics topics;
  /// Without units if there was too little to learn from.
  Network network;
  /// The class SVMs' weights, one for each entry of index.statistics.terms; none if the blend does not use them.
  Array<float> svm_weights;
  Blend blend;
  /// Of the held-out rows, most probable first.
  Array<Confidence> held_out;
};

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
  explicit DyadModel(DyadParts parts) : parts_(std::move(parts)) {}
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

  DyadParts parts_;
};

}  // namespace dyad
