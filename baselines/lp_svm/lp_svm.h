#pragma once

#include "core/model/model.h"

namespace dyad {

Method lp_svm_method();

}  // namespace dyad
