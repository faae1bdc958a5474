#include "baselines/centroid/centroid.h"

#include "baselines/joined_vectors.h"
#include "core/index/class_index.h"
#include "core/model/linear_model.h"
#include "core/model/weighting_options.h"

namespace dyad {
namespace {

std::unique_ptr<Model> train(const TrainingJob& job) {
  const ClassIndex index = ClassIndex::build(job.data, centroid_weighting(job));
  return std::make_unique<LinearModel>(index.weighting, index.centroids);
}

Method on_sparse_rows() {
  return {"centroid",
          "the nearest centroid by cosine: the first stage of the reduction, alone",
          {term_frequency_option()},
          true,
          train,
          LinearModel::load};
}

}  // namespace

Method centroid_method() { return also_on_vectors<on_sparse_rows>(); }

}  // namespace dyad
