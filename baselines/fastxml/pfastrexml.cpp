#include "baselines/fastxml/pfastrexml.h"

#include "baselines/fastxml/forest_model.h"
#include "baselines/svm_options.h"
#include "core/index/class_statistics.h"

namespace dyad {
namespace {

std::unique_ptr<Model> train(const TrainingJob& job) {
  const Weighting weighting = svm_weighting(job);
  const ClassMembers members(job.data);
  std::vector<float> weights(job.data.class_count);
  for (size_t label = 0; label < weights.size(); ++label) {
    weights[label] = static_cast<float>(inverse_propensity(static_cast<double>(members[label].size()),
                                                           static_cast<double>(job.data.size()), job.options.real("A"),
                                                           job.options.real("B")));
  }
  const fastxml::Forest forest = fastxml::grow_forest(job, weighting.apply(job.data.rows), weights);
  return std::make_unique<fastxml::ForestModel>(weighting, forest,
                                                ClassStatistics::collect(job.data, weighting).centroids());
}

}  // namespace

Method pfastrexml_method() {
  return {"pfastrexml",
          "our PfastreXML: FastXML's trees with propensity scores, reranked by tail classifiers",
          fastxml::forest_options(
              {OptionSpec::real("A", usual_propensity_exponent, 0, 10, "the exponent of the propensity model"),
               OptionSpec::real("B", usual_propensity_offset, 0, 1000, "the offset of the propensity model"),
               OptionSpec::real("alpha", 0.8, 0, 1, "the trees' share in reranking").at_prediction(),
               OptionSpec::real("gamma", 30, 0, 1000, "the sharpness of the tail classifiers").at_prediction()}),
          false,
          train,
          fastxml::ForestModel::load};
}

}  // namespace dyad
