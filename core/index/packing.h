#pragma once

#include "core/index/class_blocks.h"
#include "core/index/packed_classes.h"

// From exact statistics to packed ones.
namespace dyad {

/// The statistics are those of the blocks. A term's weight in a search will be its weight times its class's factor, to
/// the power 3/4.
PackedClasses pack_classes(const ClassBlocks& blocks, const ClassStatistics& statistics, std::span<const float> factors,
                           float error);

/// Takes all of a class's terms, each with its weight in the class's SVM. Threads may call it at once.
using TakeSvmWeights = std::function<void(size_t label, Row weights)>;
/// Calls that once for each class. It is empty where there are no SVMs.
using SvmWeights = std::function<void(const TakeSvmWeights&)>;

/// `weights` has one for each entry of `terms`.
SvmWeights svm_weights_of(const Sparse<ClassTerm>& terms, Array<float> weights);
void pack_svm_weights(const SvmWeights& weights, PackedClasses& packed);

}  // namespace dyad
