#pragma once

#include "core/index/packed_classes.h"

namespace dyad {

struct UnpackedClasses {
  Sparse<ClassTerm> terms;
  /// One for each entry, or none.
  Array<float> svm_weights;
};

UnpackedClasses unpack_classes(const PackedClasses& packed);

}  // namespace dyad
