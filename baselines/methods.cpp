#include "baselines/methods.h"

#include "baselines/centroid/centroid.h"
#include "baselines/fastxml/fastxml.h"
#include "baselines/fastxml/pfastrexml.h"
#include "baselines/knn/knn.h"
#include "baselines/liblinear/crammer_singer.h"
#include "baselines/liblinear/ova.h"
#include "baselines/lp_svm/lp_svm.h"
#include "baselines/pd_sparse/pd_sparse.h"
#include "core/reduction/ds.h"
#include "core/reduction/dyad/dyad.h"

namespace dyad {

std::span<const Method> all_methods() {
  static const std::vector<Method> methods = {
      dyad_method(),   ds_method(),      centroid_method(),   ova_method(),       crammer_singer_method(),
      lp_svm_method(), fastxml_method(), pfastrexml_method(), pd_sparse_method(), knn_method(),
  };
  return methods;
}

}  // namespace dyad
