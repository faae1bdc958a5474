#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/reduction/dyad/features/columns.h"
#include "core/reduction/dyad/features/pairing.h"

namespace dyad {

/// One number that says how well a document fits a candidate. The scorer squashes and scales it, so any finite value
/// serves.
struct Feature {
  /// Models store it, so once it is released neither it nor its formula may change.
  std::string name;
  /// The definition, as plain scalar code. A property test holds the group's kernel to it.
  std::function<double(const Pairing&)> plain;
};

/// What a kernel reads and writes. Each row is `list.width` long, with one column a candidate.
struct KernelJob {
  const Shortlist& list;
  const Columns& columns;
  /// That of the group's kind of evidence.
  const Learned* learned;
  /// One row for each feature of the group, in order.
  float* features;
};

/// Features that share an idea and a pass over the data. The ablation leaves out whole groups.
struct FeatureGroup {
  std::string name;
  std::vector<Feature> features;
  /// Gives all the features at once, and fast. Each thread has a copy, so it may keep scratch space.
  /// Without one, the plain definitions are used.
  std::function<void(const KernelJob&)> kernel = {};
};

}  // namespace dyad
