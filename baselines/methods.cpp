#include "baselines/methods.h"

#include "baselines/centroid/centroid.h"
#include "baselines/liblinear/crammer_singer.h"
#include "baselines/liblinear/ova.h"
#include "baselines/lp_svm/lp_svm.h"
#include "core/reduction/ds.h"
#include "core/reduction/dyad/dyad.h"

namespace dyad {

std::span<const Method> all_methods() {
  static const std::vector<Method> methods = {
      dyad_method(), ds_method(), centroid_method(), ova_method(), crammer_singer_method(), lp_svm_method(),
  };
  return methods;
}

}  // namespace dyad
