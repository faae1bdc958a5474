#pragma once

#include "core/model/model.h"

namespace dyad {

/// The reduction, improved: left-out statistics, hard rivals, a small network, and class weights where they help.
Method dyad_method();

}  // namespace dyad
