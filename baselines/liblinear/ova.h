#pragma once

#include "core/model/model.h"

namespace dyad {

Method ova_method();

}  // namespace dyad
