#pragma once

#include "core/reduction/dyad/features/feature_group.h"

namespace dyad {

/// What the vectors say of a class with no lessons at all: a fixed sum of features, which the blend weighs too.
inline constexpr const char* meaning_fit_name = "meaning_fit";
inline constexpr const char* label_cosine_name = "label_cosine";

/// The document's vector against those of the class's rows, and against that of its label.
FeatureGroup meaning_group();
FeatureGroup label_meaning_group();

}  // namespace dyad
