#pragma once

#include "core/model/model.h"

namespace dyad {

/// The doubly sampled reduction of Joshi, Amini, Partalas, Iutzeler and Maximov (NIPS 2017), as published.
Method ds_method();

}  // namespace dyad
