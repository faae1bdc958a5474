#pragma once

#include "core/model/model.h"

namespace dyad {

Method centroid_method();

}  // namespace dyad
