#pragma once

#include "core/evaluation/bounds.h"
#include "core/model/classifier.h"

namespace dyad {

struct ReductionBounds {
  std::vector<Bound> bounds;
  double test_loss;
};

/// The bounds for a `ds` model, beside the ranking loss on test rows; both sets are in the model's columns.
/// A loss against all classes is estimated from a seeded sample of rows and of up to 100 rivals.
ReductionBounds reduction_bounds(const Classifier& classifier, const Dataset& train, const Dataset& test, double delta);

}  // namespace dyad
