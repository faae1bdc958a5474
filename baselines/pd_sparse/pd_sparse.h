#pragma once

#include "core/model/model.h"

namespace dyad {

/// Our implementation of PD-Sparse (Yen, Huang, Zhong, Ravikumar and Dhillon, ICML 2016), for one label a row.
Method pd_sparse_method();

}  // namespace dyad
