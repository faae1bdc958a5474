#pragma once

#include "core/index/inverted_index.h"
#include "core/model/model.h"

namespace dyad {

/// One sparse weight vector and one bias a class: the model of the nearest centroid and of every linear baseline.
class LinearModel : public Model {
 public:
  /// `biases` may be empty. `facts` are what the solver has to say of its run.
  LinearModel(Weighting weighting, InvertedIndex weights, Array<float> biases = {}, Facts facts = {});
  static std::unique_ptr<Model> load(const StoredModel& stored);

  void predict(const SparseRows& rows, const Options& options, Predictions& predictions) const override;
  void save(ModelWriter& writer) const override;
  const Weighting& weighting() const override { return weighting_; }
  Facts facts() const override { return facts_; }
  const InvertedIndex* term_weights() const override { return &weights_; }

 private:
  Weighting weighting_;
  InvertedIndex weights_;
  Array<float> biases_;
  Facts facts_;
};

}  // namespace dyad
