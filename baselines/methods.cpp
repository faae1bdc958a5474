#include "baselines/methods.h"

#include "baselines/centroid/centroid.h"
#include "core/reduction/ds.h"

namespace dyad {

std::span<const Method> all_methods() {
  static const std::vector<Method> methods = {
      ds_method(),
      centroid_method(),
  };
  return methods;
}

}  // namespace dyad
