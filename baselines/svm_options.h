#pragma once

#include "core/model/model.h"

namespace dyad {

/// `C` and `weighting`, followed by a method's own options.
std::vector<OptionSpec> svm_options(std::vector<OptionSpec> own);

/// What the `weighting` option asks for. With `auto`, values that are not counts stay, and the observer is told.
Weighting svm_weighting(const TrainingJob& job);

}  // namespace dyad
