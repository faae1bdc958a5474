#pragma once

#include "core/index/packed_classes.h"

// From exact statistics to packed ones, and back.
namespace dyad {

/// A term's weight in a search will be its weight times its class's factor, to the power 3/4.
PackedClasses pack_classes(const ClassStatistics& statistics, std::span<const float> factors, float error);

/// `weights` is empty, or has one for each entry of the `terms` that were packed.
void pack_svm_weights(const Sparse<ClassTerm>& terms, std::span<const float> weights, PackedClasses& packed);

struct UnpackedClasses {
  Sparse<ClassTerm> terms;
  /// One for each entry, or none.
  Array<float> svm_weights;
};

UnpackedClasses unpack_classes(const PackedClasses& packed);

}  // namespace dyad
