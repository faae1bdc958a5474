#pragma once

#include "core/model/model.h"

namespace dyad {

/// The option of the methods that index centroids.
OptionSpec term_frequency_option();

/// `search`, with this default, and the error that it allows an InvertedIndex.
OptionSpec search_option(bool pruned);
float search_error(const Options& options);

/// tf-idf for counts; other values are only scaled to unit length, and the observer is told.
Weighting centroid_weighting(const TrainingJob& job);

}  // namespace dyad
