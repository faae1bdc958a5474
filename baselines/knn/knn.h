#pragma once

#include "core/model/model.h"

namespace dyad {

/// The classes of the nearest training rows, by cosine.
Method knn_method();

}  // namespace dyad
