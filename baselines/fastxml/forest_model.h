#pragma once

#include <optional>

#include "baselines/fastxml/forest.h"

namespace dyad::fastxml {

/// `C`, `weighting` and the shape of the trees, followed by a method's own options.
std::vector<OptionSpec> forest_options(const std::vector<OptionSpec>& own);

class ForestModel final : public Model {
 public:
  /// With `centroids`, one row a class, the classes found are reranked by their tail classifiers.
  ForestModel(Weighting weighting, Forest forest, std::optional<SparseRows> centroids)
      : weighting_(std::move(weighting)), forest_(std::move(forest)), centroids_(std::move(centroids)) {}
  static std::unique_ptr<Model> load(const StoredModel& stored);

  void predict(const SparseRows& rows, const Options& options, Predictions& predictions) const override;
  void save(ModelWriter& writer) const override;
  const Weighting& weighting() const override { return weighting_; }
  Facts facts() const override { return {{"nodes", static_cast<int64_t>(forest_.nodes.size())}}; }

 private:
  Weighting weighting_;
  Forest forest_;
  std::optional<SparseRows> centroids_;
};

}  // namespace dyad::fastxml
