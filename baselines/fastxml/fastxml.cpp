#include "baselines/fastxml/fastxml.h"

#include "baselines/fastxml/forest_model.h"
#include "baselines/svm_options.h"

namespace dyad {
namespace {

std::unique_ptr<Model> train(const TrainingJob& job) {
  const Weighting weighting = svm_weighting(job);
  const std::vector<float> equal(job.data.class_count, 1);
  return std::make_unique<fastxml::ForestModel>(
      weighting, fastxml::grow_forest(job, weighting.apply(job.data.rows), equal), std::nullopt);
}

}  // namespace

Method fastxml_method() {
  return {"fastxml",
          "our FastXML: an ensemble of trees whose nodes are split by nDCG",
          fastxml::forest_options({}),
          false,
          train,
          fastxml::ForestModel::load};
}

}  // namespace dyad
