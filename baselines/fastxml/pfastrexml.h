#pragma once

#include "core/evaluation/propensity.h"
#include "core/model/model.h"

namespace dyad {

/// Our implementation of PfastreXML (Jain, Prabhu and Varma, KDD 2016), for one label a row.
Method pfastrexml_method();

}  // namespace dyad
